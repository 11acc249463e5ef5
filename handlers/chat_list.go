package handlers

import (
	"github.com/labstack/echo/v4"

	"stet/views"
)

// ListChats lists the caller's conversations.
func (h *Handlers) ListChats(c echo.Context) error {
	topics, err := h.Assistant.Topics(ctx(c), caller(c))
	if err != nil {
		return err
	}
	return render(c, views.Topics(topics, c.FormValue("thread")))
}
