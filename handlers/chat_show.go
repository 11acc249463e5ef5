package handlers

import (
	"github.com/labstack/echo/v4"

	"stet/domain/assistant"
	"stet/views"
)

// ShowChat redraws a conversation, with each card as its shadow stands now.
func (h *Handlers) ShowChat(c echo.Context) error {
	return h.showConversation(c, c.FormValue("thread"))
}

// NewChat shows an empty conversation, which is stored with its first message.
func (h *Handlers) NewChat(c echo.Context) error {
	return h.showConversation(c, assistant.NewConversationID())
}

func (h *Handlers) showConversation(c echo.Context, id string) error {
	conversation, err := h.Assistant.Conversation(ctx(c), caller(c), id)
	if err != nil {
		return err
	}
	return render(c, views.Conversation(caller(c), conversation))
}
