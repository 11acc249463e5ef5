package handlers

import (
	"github.com/labstack/echo/v4"

	"stet/domain/fault"
	"stet/views"
)

// ShowTree redraws the sidebar with the branches that the browser has open.
func (h *Handlers) ShowTree(c echo.Context) error {
	current := c.QueryParam("page")
	navigation, err := h.navigation(c, current, c.QueryParams()["open"], current != c.QueryParam("shown"))
	if err != nil {
		return err
	}
	return render(c, views.Tree(navigation))
}

// navigation unfolds the way to the current page if reveal is set, as it is on arriving there.
func (h *Handlers) navigation(c echo.Context, current string, unfolded []string, reveal bool) (n views.Navigation, err error) {
	n = views.Navigation{Caller: caller(c)}
	open := map[string]bool{}
	for _, id := range unfolded {
		open[id] = true
	}
	if n.Current, err = h.Workspace.PageEvenTrashed(ctx(c), n.Caller, current); err != nil && fault.From(err) == nil {
		return n, err
	}
	if reveal {
		above, err := h.Workspace.Ancestors(ctx(c), n.Caller, n.Current)
		if err != nil {
			return n, err
		}
		for _, page := range above {
			open[page.ID] = true
		}
	}
	if n.Branches, err = h.Workspace.Tree(ctx(c), n.Caller, open); err != nil {
		return n, err
	}
	if n.Unread, err = h.Comments.Unread(ctx(c), n.Caller); err != nil {
		return n, err
	}
	n.Waiting, err = h.Review.Waiting(ctx(c), n.Caller)
	return n, err
}
