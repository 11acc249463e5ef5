package handlers

import (
	"github.com/labstack/echo/v4"

	"stet/views"
	"stet/views/route"
)

// ShowTag lists the pages and blocks that have a tag.
func (h *Handlers) ShowTag(c echo.Context) error {
	name, limit := c.QueryParam("name"), listLimit(c)
	if name == "" {
		return goTo(c, route.Tags.URL())
	}
	tagged, err := h.Search.Tagged(ctx(c), caller(c), name, limit)
	if err != nil {
		return err
	}
	return h.show(c, views.TagView(name, tagged, limit))
}
