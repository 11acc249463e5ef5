package handlers

import (
	"github.com/labstack/echo/v4"

	"stet/views"
	"stet/views/route"
)

// OfferReset shows an admin the link with which a member chooses a new password.
func (h *Handlers) OfferReset(c echo.Context) error {
	member, key, err := h.Workspace.OfferReset(ctx(c), caller(c), c.Param("member"))
	if err != nil {
		return err
	}
	return render(c, views.ResetLink(member, h.BaseURL+route.Reset.URL(key)))
}

// ShowReset asks for a new password.
func (h *Handlers) ShowReset(c echo.Context) error {
	member, err := h.Workspace.Resetting(ctx(c), c.Param("key"))
	if err != nil {
		return err
	}
	return render(c, views.Reset(views.DoorForm{Email: member.Email}))
}

// ResetPassword sets the password, and signs the member in.
func (h *Handlers) ResetPassword(c echo.Context) error {
	member, err := h.Workspace.Resetting(ctx(c), c.Param("key"))
	if err != nil {
		return err
	}
	entry, err := h.Workspace.ResetPassword(ctx(c), c.Param("key"), c.FormValue("password"), h.browser(c))
	if err != nil {
		return turnAway(c, views.DoorForm{Email: member.Email}, err, views.Reset)
	}
	return h.enter(c, entry, "")
}
