package handlers

import (
	"github.com/labstack/echo/v4"

	"stet/views/route"
)

// SignOut revokes the session.
func (h *Handlers) SignOut(c echo.Context) error {
	if err := h.Workspace.EndSession(ctx(c), h.Cookies.Session(c)); err != nil {
		return err
	}
	if err := h.Cookies.SetSession(c, ""); err != nil {
		return err
	}
	return goTo(c, route.SignIn.URL())
}
