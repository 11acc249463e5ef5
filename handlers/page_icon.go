package handlers

import (
	"net/http"

	"github.com/labstack/echo/v4"
)

// SetIcon gives a page an emoji, or with none takes it away.
func (h *Handlers) SetIcon(c echo.Context) error {
	if err := h.Workspace.SetIcon(ctx(c), caller(c), c.Param("id"), c.FormValue("icon")); err != nil {
		return err
	}
	h.Live.Notify(caller(c).Workspace.ID)
	treeChanged(c)
	return c.NoContent(http.StatusOK)
}
