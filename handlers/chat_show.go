package handlers

import (
	"github.com/labstack/echo/v4"

	"stet/views"
)

// ShowChat redraws the conversation, with each card as its shadow stands now.
func (h *Handlers) ShowChat(c echo.Context) error {
	exchanges, err := h.Assistant.Conversation(ctx(c), caller(c), panelSession(c))
	if err != nil {
		return err
	}
	return render(c, views.Conversation(caller(c), exchanges))
}

// panelSession is the conversation that a member's side panel holds.
func panelSession(c echo.Context) string { return "panel-" + caller(c).Member.ID }
