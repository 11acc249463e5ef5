package assistant

import (
	"strings"

	"stet/domain/fault"
	"stet/domain/store"
)

// Event is one thing that happened in a run, in the form of AG-UI 1.0. The
// API's stream and the browser's cards are two renderings of a run's events.
type Event struct {
	Type        string     `json:"type"`
	Timestamp   int64      `json:"timestamp"`
	Protocol    string     `json:"protocolVersion,omitzero"`
	ThreadID    string     `json:"threadId,omitzero"`
	RunID       string     `json:"runId,omitzero"`
	ParentRunID string     `json:"parentRunId,omitzero"`
	MessageID   string     `json:"messageId,omitzero"`
	Role        string     `json:"role,omitzero"`
	CallID      string     `json:"toolCallId,omitzero"`
	CallName    string     `json:"toolCallName,omitzero"`
	Delta       string     `json:"delta,omitzero"`
	Content     string     `json:"content,omitzero"`
	Message     string     `json:"message,omitzero"`
	Code        fault.Code `json:"code,omitzero"`
	Gist        Gist       `json:"metadata,omitzero"`
	Outcome     *Outcome   `json:"outcome,omitzero"`
}

// protocol is stated by every RUN_STARTED. Without it a client takes the stream for one from before 1.0.
const protocol = "1.0"

// Gist is what a card needs of a tool's result.
type Gist struct {
	Title   string       `json:"title,omitzero"` // of the page
	Count   int          `json:"count,omitzero"` // of its changes, blocks or pages
	Refusal *fault.Error `json:"error,omitzero"`
}

// Outcome says why a run finished, if its work is not simply done.
type Outcome struct {
	Type       string      `json:"type"`
	Interrupts []Interrupt `json:"interrupts,omitempty"`
}

// Interrupt asks for a person's decision. Its id is that of the shadow.
type Interrupt struct {
	ID      string `json:"id"`
	Reason  string `json:"reason"`
	CallID  string `json:"toolCallId"`
	Message string `json:"message"`
}

// The types of event and outcome that are read back.
const (
	runStarted  = "RUN_STARTED"
	toolStart   = "TOOL_CALL_START"
	toolArgs    = "TOOL_CALL_ARGS"
	toolResult  = "TOOL_CALL_RESULT"
	textContent = "TEXT_MESSAGE_CONTENT"
	runFinished = "RUN_FINISHED"
	runError    = "RUN_ERROR"
	cancelled   = "cancelled"
)

func (e Event) ends() bool { return e.Type == runFinished || e.Type == runError }

var interrupted = Event{Type: runError, Message: "The server stopped before this run had ended.", Code: "interrupted"}

// Refused is the event that ends a run with a refusal.
func Refused(why *fault.Error) Event {
	return Event{Type: runError, Timestamp: int64(store.Now()), Message: why.Message, Code: why.Code}
}

// joinText makes one event of the pieces in which a message was streamed.
func joinText(events []Event) (joined []Event) {
	for len(events) > 0 {
		event := events[0]
		if events = events[1:]; event.Type == textContent {
			var text strings.Builder
			for text.WriteString(event.Delta); len(events) > 0 && events[0].Type == textContent; events = events[1:] {
				text.WriteString(events[0].Delta)
			}
			event.Delta = text.String()
		}
		joined = append(joined, event)
	}
	return joined
}
