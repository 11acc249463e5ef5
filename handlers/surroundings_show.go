package handlers

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"stet/domain/fault"
	"stet/domain/live"
	"stet/domain/search"
	"stet/domain/workspace"
	"stet/views"
)

// ShowSurroundings redraws what stands around a page's text, and adds its backlinks.
// For a page that has left the reader's sight there is nothing to redraw.
func (h *Handlers) ShowSurroundings(c echo.Context) error {
	page, err := h.Workspace.Page(ctx(c), caller(c), c.QueryParam("page"))
	if fault.From(err) != nil {
		return c.NoContent(http.StatusNoContent)
	}
	if err != nil {
		return err
	}
	head, err := h.Live.Head(ctx(c), page.ID)
	if err != nil {
		return err
	}
	s, err := h.surroundings(c, page, head)
	if err != nil {
		return err
	}
	s.Limit = listLimit(c)
	if s.Backlinks, err = h.Search.Backlinks(ctx(c), s.Caller, page, s.Limit); err != nil {
		return err
	}
	return render(c, views.Surrounding(s))
}

func (h *Handlers) surroundings(c echo.Context, page workspace.Page, head *live.State) (s views.Surroundings, err error) {
	s = views.Surroundings{Caller: caller(c), Page: page, EditedAt: head.At, Tags: search.TagsOf(head.Page)}
	if s.EditedBy, err = h.Workspace.MemberName(ctx(c), head.MemberID); err != nil {
		return s, err
	}
	if s.Above, err = h.Workspace.Ancestors(ctx(c), s.Caller, page); err != nil {
		return s, err
	}
	if s.Favourite, err = h.Workspace.IsFavourite(ctx(c), s.Caller, page); err != nil {
		return s, err
	}
	if s.Blank = s.Caller.MayEdit() && page.IsBare() && len(head.Page.Body()) == 0; s.Blank {
		s.Templates, err = h.Workspace.Templates(ctx(c), s.Caller)
	}
	if !page.HasChildren {
		return s, err
	}
	unfolding, err := unfoldingOf(c.QueryParams())
	if err == nil {
		s.Inside, err = h.Workspace.Tree(ctx(c), s.Caller, page.ID, workspace.Unfolding{Stretches: unfolding.Stretches})
	}
	return s, err
}
