package handlers

import (
	"cmp"
	"mime"
	"net/http"

	"github.com/labstack/echo/v4"

	"stet/domain/ops"
)

// ExportPage downloads a page as Markdown.
func (h *Handlers) ExportPage(c echo.Context) error {
	result, err := h.execute(c, "export_document", map[string]string{"document_id": c.Param("id")})
	if err != nil {
		return err
	}
	export := result.(ops.Export)
	name := map[string]string{"filename": cmp.Or(export.Title, "Untitled") + ".md"}
	c.Response().Header().Set("Content-Disposition", mime.FormatMediaType("attachment", name))
	return c.Blob(http.StatusOK, "text/markdown; charset=utf-8", []byte(export.Content))
}
