package handlers

import (
	"github.com/labstack/echo/v4"

	"stet/views/route"
)

// RestorePage takes a page out of the trash and opens it.
func (h *Handlers) RestorePage(c echo.Context) error {
	if err := h.Workspace.Restore(ctx(c), caller(c), c.Param("id")); err != nil {
		return err
	}
	h.Live.Notify(caller(c).Workspace.ID)
	return goTo(c, route.Page.URL(c.Param("id")))
}
