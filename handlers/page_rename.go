package handlers

import (
	"net/http"

	"github.com/labstack/echo/v4"
)

// RenamePage saves the title. Every open browser, this one too, hears of it with the tree.
func (h *Handlers) RenamePage(c echo.Context) error {
	if _, err := h.execute(c, "rename_document", map[string]string{"document_id": c.Param("id"), "title": c.FormValue("title")}); err != nil {
		return err
	}
	return c.NoContent(http.StatusOK)
}
