package handlers

import (
	"net/http"

	"github.com/labstack/echo/v4"
)

// StopRun stops a run. Those who follow it see it end.
func (h *Handlers) StopRun(c echo.Context) error {
	if err := h.Assistant.Stop(ctx(c), caller(c), c.Param("id")); err != nil {
		return err
	}
	return c.NoContent(http.StatusNoContent)
}
