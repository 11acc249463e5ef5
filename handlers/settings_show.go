package handlers

import (
	"github.com/labstack/echo/v4"

	"stet/views"
)

// ShowSettings shows the member's agents and tokens.
func (h *Handlers) ShowSettings(c echo.Context) error {
	return h.show(c, views.AgentSettings(caller(c)))
}
