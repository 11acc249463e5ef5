package handlers

import (
	"cmp"

	"github.com/labstack/echo/v4"

	"stet/views"
)

// CompareVersions shows what differs between two versions; by default, what the latest sitting changed.
func (h *Handlers) CompareVersions(c echo.Context) (err error) {
	v := views.Versions{Caller: caller(c), From: number(c, "from")}
	if v.Page, err = h.Workspace.Page(ctx(c), v.Caller, c.Param("id")); err != nil {
		return err
	}
	head, err := h.Live.Head(ctx(c), v.Page.ID)
	if err != nil {
		return err
	}
	v.Latest, v.To = head.Version, cmp.Or(number(c, "to"), head.Version)
	sittings, err := h.Review.History(ctx(c), v.Caller, v.Page.ID, v.To)
	if err != nil {
		return err
	}
	if v.Last = sittings[0]; !c.QueryParams().Has("from") {
		v.From = v.Last.First - 1
	}
	if v.Comparison, err = h.Review.Compare(ctx(c), v.Caller, v.Page.ID, v.From, v.To); err != nil {
		return err
	}
	return h.show(c, views.VersionsView(v))
}
