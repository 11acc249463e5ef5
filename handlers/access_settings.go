package handlers

import (
	"github.com/labstack/echo/v4"

	"stet/views"
	"stet/views/route"
)

// ShowAccess lists the workspace's public links and orphaned pages.
func (h *Handlers) ShowAccess(c echo.Context) error {
	shares, err := h.Workspace.Shares(ctx(c), caller(c))
	if err != nil {
		return err
	}
	orphans, err := h.Workspace.Orphans(ctx(c), caller(c))
	if err != nil {
		return err
	}
	return h.show(c, views.AccessSettings(caller(c), shares, orphans))
}

// TakeBackPage lets an admin in to an orphaned page, and opens it.
func (h *Handlers) TakeBackPage(c echo.Context) error {
	if err := h.Workspace.TakeBack(ctx(c), caller(c), c.Param("id")); err != nil {
		return err
	}
	return goTo(c, route.Page.URL(c.Param("id")))
}

// RevokeShare revokes a public link from the list of them.
func (h *Handlers) RevokeShare(c echo.Context) error {
	if err := caller(c).CheckManage(); err != nil {
		return err
	}
	if err := h.Workspace.Unpublish(ctx(c), caller(c), c.Param("id")); err != nil {
		return err
	}
	return h.ShowAccess(c)
}
