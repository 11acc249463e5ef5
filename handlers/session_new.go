package handlers

import (
	"github.com/labstack/echo/v4"

	"stet/views"
)

// ShowSignIn asks for an email and password.
func (h *Handlers) ShowSignIn(c echo.Context) error {
	isSetUp, err := h.Workspace.HasMembers(ctx(c))
	if err != nil {
		return err
	}
	return render(c, views.SignIn(views.DoorForm{Next: c.QueryParam("next")}, isSetUp))
}
