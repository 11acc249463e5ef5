package handlers

import (
	"github.com/labstack/echo/v4"

	"stet/views"
)

// FollowLinks says where the links of a page lead now, by target. Those that lead nowhere are left out.
func (h *Handlers) FollowLinks(c echo.Context) error {
	leads, err := h.Workspace.Follow(ctx(c), caller(c), c.QueryParam("page"), c.QueryParams()["target"])
	type destination struct {
		URL     string `json:"url"`
		Title   string `json:"title"`
		Renamed bool   `json:"renamed"`
	}
	found := map[string]destination{}
	for target, to := range leads {
		found[target] = destination{views.BlockURL(to.Page, to.Fragment), to.Page.Title, to.Renamed}
	}
	return reply(c, found, err)
}
