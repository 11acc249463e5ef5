package handlers

import (
	"github.com/labstack/echo/v4"

	"stet/views"
)

// ListTemplates shows what a new page can start from.
func (h *Handlers) ListTemplates(c echo.Context) error {
	templates, err := h.Workspace.Templates(ctx(c), caller(c))
	if err != nil {
		return err
	}
	return h.show(c, views.TemplatesView(caller(c), templates))
}
