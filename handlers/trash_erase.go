package handlers

import (
	"github.com/labstack/echo/v4"

	"stet/views/route"
)

// ErasePage deletes a page in the trash for good.
func (h *Handlers) ErasePage(c echo.Context) error { return h.erase(c, c.Param("id")) }

// EmptyTrash deletes for good all that the caller sees in the trash.
func (h *Handlers) EmptyTrash(c echo.Context) error {
	pages, err := h.Workspace.Trash(ctx(c), caller(c), "")
	if err != nil {
		return err
	}
	ids := make([]string, len(pages))
	for i, page := range pages {
		ids[i] = page.ID
	}
	return h.erase(c, ids...)
}

func (h *Handlers) erase(c echo.Context, ids ...string) error {
	if err := h.Workspace.Erase(ctx(c), caller(c), ids, h.Assistant.Forget); err != nil {
		return err
	}
	return goInstead(c, route.Trash.URL())
}
