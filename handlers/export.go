package handlers

import (
	"mime"
	"net/http"
	"path"
	"time"

	"github.com/labstack/echo/v4"

	"stet/domain/transfer/export"
	"stet/domain/transfer/layout"
	"stet/views"
)

// ShowExport asks how to export a page.
func (h *Handlers) ShowExport(c echo.Context) error {
	page, err := h.Workspace.Page(ctx(c), caller(c), c.Param("id"))
	if err != nil {
		return err
	}
	return render(c, views.ExportDialog(page))
}

// ShowExportSettings asks how to export the workspace.
func (h *Handlers) ShowExportSettings(c echo.Context) error {
	return h.show(c, views.ExportSettings(caller(c), h.BaseURL))
}

// ExportPages downloads a page, perhaps with those inside it, or else the workspace.
func (h *Handlers) ExportPages(c echo.Context) error {
	return h.sendExport(c, export.Request{PageID: c.Param("id"), Children: c.QueryParam("children") == "true", MayBare: true})
}

// GetExport is ExportPages for programs, which always get a zip.
func (h *Handlers) GetExport(c echo.Context) error {
	return h.sendExport(c, export.Request{PageID: c.QueryParam("document_id"), Children: c.QueryParam("children") != "false"})
}

var exportTypes = map[string]string{".zip": "application/zip", ".md": "text/markdown; charset=utf-8", ".html": echo.MIMETextHTMLCharsetUTF8}

func (h *Handlers) sendExport(c echo.Context, request export.Request) error {
	request.Format = layout.Format(c.QueryParam("format"))
	admitted, _ := h.whileAdmitted(ctx(c), c)
	opened, err := h.Export.Open(admitted, caller(c), request)
	if err != nil {
		return err
	}
	response := c.Response()
	response.Header().Set("Content-Type", exportTypes[path.Ext(opened.Name)])
	response.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": opened.Name}))
	response.WriteHeader(http.StatusOK)
	if err = opened.Write(admitted, response); err != nil {
		// The reply must not end as a whole one does, or a browser would call the download done.
		_ = http.NewResponseController(response).SetWriteDeadline(time.Now())
	}
	return err
}
