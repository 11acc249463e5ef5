package handlers

import (
	"github.com/labstack/echo/v4"

	"stet/domain/assistant"
)

// ResumeChat confirms or declines what a run stopped for, and lets the run go on.
func (h *Handlers) ResumeChat(c echo.Context) error {
	approved := c.FormValue("approved") == "true"
	answer := assistant.Answer{SessionID: c.FormValue("thread"), InterruptID: c.Param("id"), Approved: &approved}
	if _, err := h.Assistant.Resume(ctx(c), caller(c), answer); err != nil {
		return err
	}
	reviewChanged(c)
	return h.ShowChat(c)
}
