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
	form := h.doorForm(c)
	form.NoMembers = !isSetUp
	return render(c, views.SignIn(form))
}
