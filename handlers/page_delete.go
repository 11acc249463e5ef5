package handlers

import (
	"github.com/labstack/echo/v4"

	"stet/domain/fault"
	"stet/views"
	"stet/views/route"
)

// DeletePage moves a page to the trash. If the open page goes with it, that is shown there.
func (h *Handlers) DeletePage(c echo.Context) error {
	if _, err := h.execute(c, "delete_document", map[string]string{"document_id": c.Param("id")}); err != nil {
		return err
	}
	shown, err := h.Workspace.PageEvenTrashed(ctx(c), caller(c), c.FormValue("page"))
	if err != nil && fault.From(err) == nil {
		return err
	}
	if shown.TrashedAt != 0 {
		return goInstead(c, route.Page.URL(c.Param("id")))
	}
	treeChanged(c)
	return showIn(c, "#notices", views.DeletedNotice(c.Param("id")))
}
