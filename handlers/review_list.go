package handlers

import (
	"github.com/labstack/echo/v4"

	"stet/views"
)

// ListReviews shows the shadows that wait.
func (h *Handlers) ListReviews(c echo.Context) error {
	waiting, err := h.Review.Waiting(ctx(c), caller(c))
	if err != nil {
		return err
	}
	return h.show(c, views.Inbox(waiting))
}
