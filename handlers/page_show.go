package handlers

import (
	"github.com/labstack/echo/v4"

	"stet/views"
)

// ShowPage renders a page with its content, so that it can be read before any script runs.
func (h *Handlers) ShowPage(c echo.Context) (err error) {
	p := views.OpenPage{Caller: caller(c)}
	if p.Page, err = h.Workspace.PageEvenTrashed(ctx(c), p.Caller, c.Param("id")); err != nil {
		return err
	}
	if p.Shares, err = h.Workspace.SharesOf(ctx(c), p.Page); err != nil {
		return err
	}
	if p.Head, err = h.Live.Head(ctx(c), p.Page.ID); err != nil {
		return err
	}
	if p.Page.TrashedAt != 0 {
		return h.show(c, views.TrashedPage(p))
	}
	if p.Review, err = h.pageReview(c, p.Page); err != nil {
		return err
	}
	if p.Around, err = h.surroundings(c, p.Page, p.Head); err != nil {
		return err
	}
	h.Workspace.NoteOpened(p.Caller, p.Page)
	return h.show(c, views.PageView(p))
}
