package handlers

import (
	"net/http"

	"github.com/labstack/echo/v4"
)

// SetFavourite adds a page to the caller's favourites, or takes it out.
func (h *Handlers) SetFavourite(c echo.Context) error {
	if err := h.Workspace.SetFavourite(ctx(c), caller(c), c.Param("id"), c.FormValue("on") == "true"); err != nil {
		return err
	}
	treeChanged(c)
	return c.NoContent(http.StatusOK)
}
