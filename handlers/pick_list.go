package handlers

import (
	"github.com/labstack/echo/v4"

	"stet/domain/fault"
	"stet/views"
	"stet/views/locale"
)

// PickPages lists the pages that the editor offers for what has been typed.
func (h *Handlers) PickPages(c echo.Context) error {
	pages, err := h.Workspace.FindPages(ctx(c), caller(c), c.QueryParam("q"))
	for i, page := range pages {
		if page.Title == fault.Untitled {
			pages[i].Title = locale.T(ctx(c), "Untitled")
		}
	}
	return reply(c, pages, err)
}

// PickMembers lists the members that the editor offers for a mention.
func (h *Handlers) PickMembers(c echo.Context) error {
	members, err := h.Workspace.FindMembers(ctx(c), caller(c), c.QueryParam("q"))
	return reply(c, members, err)
}

// PickTags lists the tags that the search's filter offers.
func (h *Handlers) PickTags(c echo.Context) error {
	tags, err := h.Search.Tags(ctx(c), caller(c))
	if err != nil {
		return err
	}
	return render(c, views.TagOptions(tags))
}
