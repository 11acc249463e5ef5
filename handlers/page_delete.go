package handlers

import (
	"github.com/labstack/echo/v4"

	"stet/views/route"
)

// DeletePage moves a page to the trash, and shows it there.
func (h *Handlers) DeletePage(c echo.Context) error {
	if _, err := h.execute(c, "delete_document", map[string]string{"document_id": c.Param("id")}); err != nil {
		return err
	}
	return goTo(c, route.Trash.URL())
}
