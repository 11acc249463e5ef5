package handlers

import (
	"github.com/labstack/echo/v4"

	"stet/views"
)

// ListTrash shows the deleted pages.
func (h *Handlers) ListTrash(c echo.Context) error {
	pages, err := h.Workspace.Trash(ctx(c), caller(c), c.QueryParam("q"))
	if err != nil {
		return err
	}
	return h.show(c, views.TrashView(views.Trash{Caller: caller(c), Query: c.QueryParam("q"), Pages: pages, Limit: listLimit(c)}))
}
