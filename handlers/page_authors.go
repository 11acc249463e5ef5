package handlers

import (
	"github.com/labstack/echo/v4"

	"stet/views"
)

// ShowAuthors shows who last wrote each block.
func (h *Handlers) ShowAuthors(c echo.Context) error {
	page, err := h.Workspace.Page(ctx(c), caller(c), c.Param("id"))
	if err != nil {
		return err
	}
	passages, err := h.Review.Passages(ctx(c), caller(c), page.ID)
	if err != nil {
		return err
	}
	return h.show(c, views.AuthorsView(page, passages))
}
