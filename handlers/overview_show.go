package handlers

import (
	"github.com/labstack/echo/v4"

	"stet/domain/search"
	"stet/views"
)

const overviewPages = 8

// ShowOverview is the home view: what the caller opened last and keeps at hand, and what the team edited last.
func (h *Handlers) ShowOverview(c echo.Context) (err error) {
	o := views.Overview{Caller: caller(c)}
	if o.Recent, err = h.Workspace.Recent(ctx(c), o.Caller, overviewPages); err != nil {
		return err
	}
	if o.Favourites, err = h.Workspace.Favourites(ctx(c), o.Caller); err != nil {
		return err
	}
	if o.Edited, err = h.Search.Find(ctx(c), o.Caller, search.Query{Limit: overviewPages, Patience: searchPatience}); err != nil {
		return err
	}
	return h.show(c, views.OverviewView(o))
}
