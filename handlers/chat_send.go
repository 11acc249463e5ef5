package handlers

import (
	"strings"

	"github.com/labstack/echo/v4"

	"stet/domain/assistant"
	"stet/domain/review"
)

// SendChat starts a run on the open page, and shows the conversation with it under way.
func (h *Handlers) SendChat(c echo.Context) (err error) {
	request := assistant.Request{Text: c.FormValue("text"), PageID: c.FormValue("page"), Mode: review.Mode(c.FormValue("mode"))}
	request.Extras = review.Extras{PageIDs: c.Request().Form["added"], Selected: c.FormValue("selected")}
	if scope := c.FormValue("scope"); scope != "" {
		request.Scope = strings.Fields(scope)
	}
	if request.SessionID, err = h.Assistant.Current(ctx(c), caller(c), c.FormValue("thread")); err != nil {
		return err
	}
	if _, err := h.Assistant.Start(ctx(c), caller(c), request); err != nil {
		return err
	}
	c.Response().Header().Set("HX-Trigger", "stet:sent")
	return h.showConversation(c, request.SessionID)
}
