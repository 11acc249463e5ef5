package handlers

import (
	"github.com/labstack/echo/v4"

	"stet/domain/assistant"
	"stet/views/locale"
)

// ReplyToThread adds a comment to a thread.
func (h *Handlers) ReplyToThread(c echo.Context) error {
	if _, err := h.onPage(c, "reply_to_comment", map[string]string{"comment_id": c.Param("comment"), "body": c.FormValue("body")}); err != nil {
		return err
	}
	return posted(c, c.Param("comment"))
}

// AskAboutThread has the assistant stage the edit that a thread calls for.
func (h *Handlers) AskAboutThread(c echo.Context) (err error) {
	request := assistant.ThreadRequest{
		PageID: c.Param("id"), ThreadID: c.Param("comment"), Body: c.FormValue("body"), Instruction: locale.T(ctx(c), "Edit the text as these comments ask."),
	}
	if request.SessionID, err = h.Assistant.Current(ctx(c), caller(c), c.FormValue("thread")); err != nil {
		return err
	}
	if err := h.Assistant.AnswerThread(ctx(c), caller(c), request); err != nil {
		return err
	}
	return posted(c, request.ThreadID)
}

// ResolveThread resolves a thread, or opens it again.
func (h *Handlers) ResolveThread(c echo.Context) error {
	reopen, shown := c.QueryParam("reopen") != "", ""
	if _, err := h.onPage(c, "resolve_comment", map[string]any{"comment_id": c.Param("comment"), "reopen": reopen}); err != nil {
		return err
	}
	if reopen {
		shown = c.Param("comment")
	}
	return posted(c, shown)
}
