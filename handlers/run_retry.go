package handlers

import (
	"github.com/labstack/echo/v4"
)

// RetryRun sends a run's request again.
func (h *Handlers) RetryRun(c echo.Context) error {
	if err := h.Assistant.Retry(ctx(c), caller(c), c.Param("id")); err != nil {
		return err
	}
	return h.ShowChat(c)
}
