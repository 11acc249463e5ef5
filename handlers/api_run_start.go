package handlers

import (
	"cmp"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/labstack/echo/v4"

	"stet/domain/assistant"
	"stet/domain/fault"
	"stet/domain/llm"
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
	Resume []struct {
		InterruptID string `json:"interruptId"`
		Status      string `json:"status"`
		Payload     struct {
			Approved *bool `json:"approved"`
		} `json:"payload"`
	} `json:"resume"`
	Props struct {
		DocumentID  string      `json:"document_id"`
		DocumentIDs []string    `json:"document_ids"`
		Scope       []string    `json:"allowed_block_ids"`
		Selected    string      `json:"selected_text"`
		Mode        review.Mode `json:"mode"`
		Route       string      `json:"route"`
	} `json:"forwardedProps"`
}

// StartRun runs the assistant, or resumes it, and streams its events as AG-UI.
func (h *Handlers) StartRun(c echo.Context) error {
	var input runInput
	if err := readJSON(c, &input); err != nil {
		return err
	}
	if len(input.Resume) > 0 {
		return h.resumeRun(c, input)
	}
	request, err := input.request()
	if err != nil {
		return err
	}
	runID, err := h.Assistant.Start(ctx(c), caller(c), request)
	if err != nil {
		return err
	}
	return h.sendRun(c, runID, cmp.Or(input.RunID, runID))
}

func (input runInput) request() (assistant.Request, error) {
	props := input.Props
	request := assistant.Request{
		SessionID: input.ThreadID, RunID: input.RunID, PageID: props.DocumentID, Scope: props.Scope, Mode: props.Mode, Route: props.Route,
		Extras: review.Extras{PageIDs: props.DocumentIDs, Selected: props.Selected},
	}
	last := len(input.Messages) - 1
	for last >= 0 && input.Messages[last].Role != "user" {
		last--
	}
	for i, message := range input.Messages[:last+1] {
		text, err := messageText(message.Content)
		switch role := llm.Role(message.Role); {
		case i == last:
			request.MessageID, request.Text = message.ID, text
			return request, err
		case err == nil && (role == llm.User || role == llm.Assistant):
			request.Earlier = append(request.Earlier, llm.Message{Role: role, Text: text})
		}
	}
	return request, nil
}

// resumeRun takes nothing from the client but its decision. AG-UI has a resume that cannot be used end in RUN_ERROR.
func (h *Handlers) resumeRun(c echo.Context, input runInput) error {
	entry, runID := input.Resume[0], ""
	var err error = fault.New(fault.InvalidRequest, `resume takes one entry, whose status is "resolved" or "cancelled"`)
	if len(input.Resume) == 1 && (entry.Status == "resolved" || entry.Status == "cancelled") {
		runID, err = h.Assistant.Resume(ctx(c), caller(c), assistant.Answer{
			SessionID: input.ThreadID, RunID: input.RunID, InterruptID: entry.InterruptID, Cancelled: entry.Status == "cancelled", Approved: entry.Payload.Approved,
		})
	}
	if refusal := fault.From(err); refusal != nil && caller(c).MayAsk() {
		return sendJSON(c, assistant.Refused(refusal))
	} else if err != nil {
		return err
	}
	return h.sendRun(c, runID, cmp.Or(input.RunID, runID))
}

// sendRun streams a run under the id that the client chose, which differs if it repeats a resume.
func (h *Handlers) sendRun(c echo.Context, runID, as string) error {
	for events, err := range h.followRun(c, runID) {
		if err != nil {
			return err
		}
		for _, event := range events {
			if event.RunID != "" {
				event.RunID = as
			}
			if err := sendJSON(c, event); err != nil {
				return err
			}
		}
	}
	return nil
}

func sendJSON(c echo.Context, event assistant.Event) error {
	data, err := json.Marshal(event)
	if err != nil {
		return err
	}
	return sendEvent(c, "", data)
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
