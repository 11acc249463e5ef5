package handlers

import (
	"github.com/labstack/echo/v4"

	"stet/domain/workspace"
	"stet/views/route"
)

// ShowHome goes to the last tab, or else the first page.
func (h *Handlers) ShowHome(c echo.Context) error {
	id, err := h.homePage(c)
	if err != nil {
		return err
	}
	if id == "" {
		return h.ShowOverview(c)
	}
	return goTo(c, route.Page.URL(id))
}

func (h *Handlers) homePage(c echo.Context) (string, error) {
	tabs, err := h.openTabs(c, "")
	if err != nil {
		return "", err
	}
	if len(tabs) > 0 {
		return tabs[len(tabs)-1].ID, nil
	}
	top, _, err := h.Workspace.List(ctx(c), caller(c), workspace.Listing{ParentID: new(""), Limit: 1})
	if len(top) == 0 {
		return "", err
	}
	return top[0].ID, err
}
