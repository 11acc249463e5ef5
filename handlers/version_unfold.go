package handlers

import (
	"github.com/labstack/echo/v4"

	"stet/domain/review"
	"stet/views"
)

// UnfoldStretch shows the unchanged blocks that a comparison folded away.
func (h *Handlers) UnfoldStretch(c echo.Context) error {
	stretch := review.Stretch{From: number(c, "from"), To: number(c, "to")}
	nodes, err := h.Review.Unfold(ctx(c), caller(c), c.Param("id"), number(c, "version"), stretch)
	if err != nil {
		return err
	}
	return render(c, views.Excerpt(nodes))
}
