package handlers

import (
	"github.com/labstack/echo/v4"

	"stet/views"
)

// ListTags shows every tag of the pages that the caller may read.
func (h *Handlers) ListTags(c echo.Context) error {
	tags, err := h.Search.Tags(ctx(c), caller(c))
	if err != nil {
		return err
	}
	return h.show(c, views.TagsView(tags))
}
