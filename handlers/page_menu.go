package handlers

import (
	"github.com/labstack/echo/v4"

	"stet/views"
)

// ShowPageMenu lists what can be done to a page of the tree.
func (h *Handlers) ShowPageMenu(c echo.Context) (err error) {
	s := views.Surroundings{Caller: caller(c)}
	if s.Page, err = h.Workspace.Page(ctx(c), s.Caller, c.Param("id")); err != nil {
		return err
	}
	if s.Favourite, err = h.Workspace.IsFavourite(ctx(c), s.Caller, s.Page); err != nil {
		return err
	}
	return render(c, views.BranchMenu(s))
}
