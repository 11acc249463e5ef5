package handlers

import (
	"github.com/labstack/echo/v4"

	"stet/views"
	"stet/views/route"
)

// ShowProfile shows the first section of Settings.
func (h *Handlers) ShowProfile(c echo.Context) error {
	return h.show(c, views.ProfileSettings(caller(c)))
}

// RenameMember changes the caller's own name.
func (h *Handlers) RenameMember(c echo.Context) error {
	if err := h.Workspace.RenameMember(ctx(c), caller(c), c.FormValue("name")); err != nil {
		return err
	}
	return reloadAt(c, route.Settings.URL())
}
