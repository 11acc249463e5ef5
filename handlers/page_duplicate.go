package handlers

import (
	"github.com/labstack/echo/v4"

	"stet/domain/ops"
	"stet/views"
	"stet/views/route"
)

// DuplicatePage copies a page with the pages under it, and opens the copy.
func (h *Handlers) DuplicatePage(c echo.Context) error {
	page, err := h.Workspace.Page(ctx(c), caller(c), c.Param("id"))
	if err != nil {
		return err
	}
	result, err := h.execute(c, "duplicate_document", ops.Duplicate{DocumentID: page.ID, Title: views.CopyTitle(ctx(c), page), Subpages: true})
	if err != nil {
		return err
	}
	return goTo(c, route.Page.URL(result.(*ops.Result).DocumentID))
}
