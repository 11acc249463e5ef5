package handlers

import (
	"github.com/labstack/echo/v4"

	"stet/views"
)

// ListImports shows where files are dropped, and the imports so far.
func (h *Handlers) ListImports(c echo.Context) error {
	if err := caller(c).CheckEdit(); err != nil {
		return err
	}
	imports, err := h.Imports.List(ctx(c), caller(c))
	if err != nil {
		return err
	}
	places, err := h.Workspace.Children(ctx(c), caller(c), "")
	if err != nil {
		return err
	}
	parentID := c.QueryParam("parent")
	if parentID != "" {
		parent, err := h.Workspace.Page(ctx(c), caller(c), parentID)
		if err != nil {
			return err
		}
		if parent.ParentID != "" {
			places = append(places, parent)
		}
	}
	return h.show(c, views.Imports(imports, places, parentID))
}

// ListImportsAPI returns the caller's imports.
func (h *Handlers) ListImportsAPI(c echo.Context) error {
	imports, err := h.Imports.List(ctx(c), caller(c))
	return reply(c, map[string]any{"imports": imports}, err)
}
