package handlers

import (
	"net/url"

	"github.com/labstack/echo/v4"

	"stet/domain/fault"
	"stet/domain/workspace"
	"stet/views"
)

// ShowTree redraws the sidebar with the branches that the browser has open.
func (h *Handlers) ShowTree(c echo.Context) error {
	current := c.QueryParam("page")
	navigation, err := h.navigation(c, current, c.QueryParams(), current != c.QueryParam("shown"))
	if err != nil {
		return err
	}
	return render(c, views.Tree(navigation))
}

// navigation unfolds the way to the current page if reveal is set, as it is on arriving there.
func (h *Handlers) navigation(c echo.Context, current string, asked url.Values, reveal bool) (n views.Navigation, err error) {
	n = views.Navigation{Caller: caller(c)}
	unfolding, err := unfoldingOf(asked)
	if err != nil {
		return n, err
	}
	if n.Current, err = h.Workspace.PageEvenTrashed(ctx(c), n.Caller, current); err != nil && fault.From(err) == nil {
		return n, err
	}
	if reveal && n.Current.ID != "" && n.Current.TrashedAt == 0 {
		above, err := h.Workspace.Ancestors(ctx(c), n.Caller, n.Current)
		if err != nil {
			return n, err
		}
		for _, page := range above {
			unfolding.Open[page.ID] = true
		}
		unfolding.Reveal = append([]workspace.Page{n.Current}, above...)
	}
	if n.Top, err = h.Workspace.Tree(ctx(c), n.Caller, "", unfolding); err != nil {
		return n, err
	}
	if n.Favourites, err = h.Workspace.Favourites(ctx(c), n.Caller); err != nil {
		return n, err
	}
	if n.Unread, err = h.Comments.Unread(ctx(c), n.Caller); err != nil {
		return n, err
	}
	n.Waiting, err = h.Review.Waiting(ctx(c), n.Caller)
	return n, err
}

// unfoldingOf reads which branches a browser has open, and how far it has gone along long ones.
func unfoldingOf(asked url.Values) (workspace.Unfolding, error) {
	u := workspace.Unfolding{Open: map[string]bool{}, Stretches: map[string]workspace.Stretch{}}
	for _, id := range asked["open"] {
		u.Open[id] = true
	}
	for _, text := range asked["stretch"] {
		stretch, err := workspace.ParseStretch(text)
		if err != nil {
			return u, err
		}
		u.Stretches[stretch.ParentID] = stretch
	}
	return u, nil
}
