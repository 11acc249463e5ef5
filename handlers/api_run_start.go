package handlers

import (
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/labstack/echo/v4"

	"stet/domain/assistant"
	"stet/domain/fault"
	"stet/domain/review"
)

// runInput is what Stet reads of AG-UI's RunAgentInput.
type runInput struct {
	ThreadID string `json:"threadId"`
	RunID    string `json:"runId"`
	Messages []struct {
		ID      string         `json:"id"`
		Role    string         `json:"role"`
		Content jsontext.Value `json:"content"`
	} `json:"messages"`
	Props struct {
		DocumentID string      `json:"document_id"`
		Scope      []string    `json:"allowed_block_ids"`
		Mode       review.Mode `json:"mode"`
	} `json:"forwardedProps"`
}

// StartRun runs the assistant and streams its events as AG-UI.
func (h *Handlers) StartRun(c echo.Context) error {
	var input runInput
	if err := readJSON(c, &input); err != nil {
		return err
	}
	request := assistant.Request{SessionID: input.ThreadID, RunID: input.RunID, PageID: input.Props.DocumentID, Scope: input.Props.Scope, Mode: input.Props.Mode}
	for _, message := range slices.Backward(input.Messages) {
		if message.Role == "user" {
			text, err := messageText(message.Content)
			if err != nil {
				return err
			}
			request.MessageID, request.Text = message.ID, text
			break
		}
	}
	runID, err := h.Assistant.Start(ctx(c), caller(c), request)
	if err != nil {
		return err
	}
	for events, err := range h.Assistant.Follow(ctx(c), caller(c), runID) {
		if err != nil {
			return err
		}
		for _, event := range events {
			data, err := json.Marshal(event)
			if err == nil {
				err = sendEvent(c, "", data)
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// messageText reads a message's content, which is a string or a list of parts.
func messageText(content jsontext.Value) (string, error) {
	var text string
	if json.Unmarshal(content, &text) == nil {
		return text, nil
	}
	var parts []struct {
		Type string `json:"type"`
		Text string `json:"text"`
	}
	notText := fault.New(fault.InvalidRequest, "the content of the last user message must be text")
	if json.Unmarshal(content, &parts) != nil {
		return "", notText
	}
	lines := make([]string, len(parts))
	for i, part := range parts {
		if lines[i] = part.Text; part.Type != "text" {
			return "", notText
		}
	}
	return strings.Join(lines, "\n"), nil
}
