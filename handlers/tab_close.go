package handlers

import (
	"net/http"
	"slices"

	"github.com/labstack/echo/v4"

	"stet/domain/workspace"
	"stet/views/route"
)

// maxTabs is how many tabs stay open. The oldest gives way.
const maxTabs = 6

// CloseTab forgets a tab, and leaves its page if that is the one shown.
func (h *Handlers) CloseTab(c echo.Context) error {
	ids := h.Cookies.Tabs(c)
	at := slices.Index(ids, c.Param("id"))
	ids = slices.DeleteFunc(ids, func(id string) bool { return id == c.Param("id") })
	if err := h.Cookies.SetTabs(c, ids); err != nil {
		return err
	}
	switch {
	case c.FormValue("page") != c.Param("id"):
		return c.NoContent(http.StatusOK)
	case len(ids) == 0:
		return goTo(c, route.Overview.URL())
	}
	return goTo(c, route.Page.URL(ids[max(at-1, 0)]))
}

// openTabs returns the browser's tabs that still open, and adds one for the current page.
func (h *Handlers) openTabs(c echo.Context, current string) ([]workspace.Page, error) {
	ids := h.Cookies.Tabs(c)
	if current != "" && !slices.Contains(ids, current) {
		ids = append(ids[max(0, len(ids)-maxTabs+1):], current)
		if err := h.Cookies.SetTabs(c, ids); err != nil {
			return nil, err
		}
	}
	return h.Workspace.FirstReadable(ctx(c), caller(c), ids, maxTabs)
}
