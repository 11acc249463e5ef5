package assistant

import (
	"context"
	"iter"

	"stet/domain/fault"
	"stet/domain/review"
	"stet/domain/store"
	"stet/domain/workspace"
)

// Event is one thing that happened in a run, in the form of AG-UI 1.0. The
// API's stream and the browser's cards are two renderings of a run's events.
type Event struct {
	Type      string     `json:"type"`
	Timestamp int64      `json:"timestamp"`
	ThreadID  string     `json:"threadId,omitzero"`
	RunID     string     `json:"runId,omitzero"`
	MessageID string     `json:"messageId,omitzero"`
	Role      string     `json:"role,omitzero"`
	CallID    string     `json:"toolCallId,omitzero"`
	CallName  string     `json:"toolCallName,omitzero"`
	Delta     string     `json:"delta,omitzero"`
	Content   string     `json:"content,omitzero"`
	Message   string     `json:"message,omitzero"`
	Code      fault.Code `json:"code,omitzero"`
}

// The types of event that are read back.
const (
	toolResult  = "TOOL_CALL_RESULT"
	textContent = "TEXT_MESSAGE_CONTENT"
	runFinished = "RUN_FINISHED"
	runError    = "RUN_ERROR"
)

func (e Event) ends() bool { return e.Type == runFinished || e.Type == runError }

var interrupted = Event{Type: runError, Message: "The server stopped before this run had ended.", Code: "interrupted"}

// progress is a run as far as it has come.
type progress struct {
	run    review.Run
	events []Event
	grew   <-chan struct{} // closed when there is more; nil once it has ended
}

func (s *Service) progress(ctx context.Context, caller workspace.Caller, runID string) (progress, error) {
	s.mu.Lock()
	t := s.running[runID]
	s.mu.Unlock()
	if t != nil && t.caller.Workspace.ID == caller.Workspace.ID {
		t.mu.Lock()
		defer t.mu.Unlock()
		if len(t.events) == 0 || !t.events[len(t.events)-1].ends() || t.unsaved {
			return progress{t.asked, t.events, t.grew}, nil
		}
	}
	run, err := s.review.Run(ctx, caller, runID)
	if err != nil {
		return progress{}, err
	}
	events, err := store.All(ctx, s.db, func(e *Event) []any { return []any{store.JSON(e)} },
		`SELECT event FROM run_events WHERE run_id = ? ORDER BY position`, runID)
	if len(events) == 0 && run.ByAssistant() {
		events = []Event{interrupted}
	}
	return progress{run: *run, events: events}, err
}

// Follow yields a run's events from its first, in as many parts as they come in, until it has ended.
func (s *Service) Follow(ctx context.Context, caller workspace.Caller, runID string) iter.Seq2[[]Event, error] {
	return func(yield func([]Event, error) bool) {
		for sent := 0; ; {
			p, err := s.progress(ctx, caller, runID)
			if err != nil {
				yield(nil, err)
				return
			}
			if len(p.events) > sent && !yield(p.events[sent:], nil) {
				return
			}
			if sent = len(p.events); p.grew == nil || sent > 0 && p.events[sent-1].ends() {
				return
			}
			select {
			case <-p.grew:
			case <-ctx.Done():
				return
			}
		}
	}
}
