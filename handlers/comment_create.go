package handlers

import (
	"net/http"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/labstack/echo/v4"

	"stet/domain/fault"
	"stet/domain/ops"
)

// CreateThread comments on a selection.
func (h *Handlers) CreateThread(c echo.Context) error {
	params := selection(c)
	params.Body = c.FormValue("body")
	result, err := h.onPage(c, "add_comment", params)
	if err != nil {
		return err
	}
	return posted(c, result.(*ops.Commented).ID)
}

// SuggestEdit stages other text for a selection.
func (h *Handlers) SuggestEdit(c echo.Context) error {
	if err := caller(c).CheckComment(); err != nil {
		return err
	}
	selected, err := h.Executor.Select(ctx(c), caller(c), c.Param("id"), selection(c))
	if err != nil {
		return err
	}
	suggestion := selected.Suggestion
	if suggestion == nil {
		return fault.New(fault.InvalidRequest, "a suggestion changes one block at a time; select text within one")
	}
	suggestion.Content, suggestion.Body = strings.ReplaceAll(c.FormValue("content"), "\r\n", "\n"), c.FormValue("body")
	result, err := h.onPage(c, "suggest_edit", struct {
		*ops.Suggestion `json:",embed"`
		BaseVersion     int `json:"base_version"`
	}{suggestion, selected.Comment.BaseVersion})
	if err != nil {
		return err
	}
	return posted(c, result.(*ops.Result).CommentID)
}

// onPage runs an operation on the page in the address.
func (h *Handlers) onPage(c echo.Context, operation string, params any) (any, error) {
	call := ops.NewCall(operation, params)
	call.Set("document_id", c.Param("id"))
	return h.Executor.Execute(ctx(c), caller(c), call, nil)
}

// posted tells a form that its text is stored, and the panel which thread to show.
func posted(c echo.Context, threadID string) error {
	events, err := json.Marshal(map[string]map[string]string{"stet:posted": {"thread": threadID}})
	if err != nil {
		return err
	}
	c.Response().Header().Set("HX-Trigger", string(events))
	return c.NoContent(http.StatusOK)
}
