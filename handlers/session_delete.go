package handlers

import (
	"github.com/labstack/echo/v4"

	"stet/domain/fault"
	"stet/views/route"
)

// SignOut revokes the session.
func (h *Handlers) SignOut(c echo.Context) error {
	who, err := h.Workspace.BySession(ctx(c), h.Cookies.Session(c))
	if err == nil {
		err = h.Workspace.EndSession(ctx(c), who, who.Session.ID)
	}
	if err != nil && fault.From(err) == nil { // a refusal says that it had ended already
		return err
	}
	if err := h.Cookies.SetSession(c, ""); err != nil {
		return err
	}
	return reloadAt(c, route.SignIn.URL())
}
