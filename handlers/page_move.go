package handlers

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"stet/domain/ops"
	"stet/domain/workspace"
	"stet/views"
)

// ShowMove asks where a page should go.
func (h *Handlers) ShowMove(c echo.Context) (err error) {
	m := views.Move{}
	if err := caller(c).CheckEdit(); err != nil {
		return err
	}
	if m.Page, err = h.Workspace.Page(ctx(c), caller(c), c.Param("id")); err != nil {
		return err
	}
	near := workspace.Stretch{ParentID: m.Page.ParentID, At: m.Page.Position, Before: 1, After: 2}
	if m.Near, err = h.Workspace.Tree(ctx(c), caller(c), near.ParentID, workspace.Unfolding{Stretches: map[string]workspace.Stretch{near.ParentID: near}}); err != nil {
		return err
	}
	if m.Parents, err = h.Workspace.ParentsFor(ctx(c), caller(c), m.Page, c.QueryParam("q")); err != nil {
		return err
	}
	return render(c, views.MoveDialog(m))
}

// MovePage puts a page under, before or after another. A move that lets more people see it must be confirmed.
func (h *Handlers) MovePage(c echo.Context) error {
	place := workspace.Place{ParentID: c.FormValue("parent"), BeforeID: c.FormValue("before"), AfterID: c.FormValue("after")}
	if err := caller(c).CheckEdit(); err != nil {
		return err
	}
	page, err := h.Workspace.Page(ctx(c), caller(c), c.Param("id"))
	if err != nil {
		return err
	}
	exposure, err := h.Workspace.ExposureAt(ctx(c), caller(c), page, place)
	if err != nil {
		return err
	}
	if exposure.Exposes() && c.FormValue("sure") == "" {
		return showIn(c, "#dialog", views.ConfirmMove(page, place, exposure))
	}
	if _, err := h.execute(c, "move_document", ops.MovePage{DocumentID: page.ID, Place: place, UnlessExposed: !exposure.Exposes()}); err != nil {
		return err
	}
	c.Response().Header().Set("HX-Trigger", "stet:tree, stet:moved")
	return c.NoContent(http.StatusOK)
}
