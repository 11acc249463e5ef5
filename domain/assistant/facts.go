package assistant

import (
	"context"

	"stet/domain/review"
	"stet/domain/workspace"
)

// Message is one message of a run.
type Message struct {
	ID      string `json:"id"`
	Role    string `json:"role"`
	Content string `json:"content"`
}

// Facts is the record of any run, with its messages.
type Facts struct {
	*review.Facts `json:",embed"`
	Messages      []Message `json:"messages"`
}

// Facts returns the record of a run. Of its messages, others than its member get only the request.
func (s *Service) Facts(ctx context.Context, caller workspace.Caller, runID string) (facts Facts, err error) {
	if facts.Facts, err = s.Review.Facts(ctx, caller, runID); err != nil || !facts.ByAssistant() {
		return facts, err
	}
	facts.Messages = []Message{{facts.MessageID, "user", facts.Request}}
	if facts.Member.ID != caller.Member.ID || caller.IsAgent() {
		return facts, nil
	}
	p, err := s.progress(ctx, caller, runID)
	for _, event := range p.events {
		last := &facts.Messages[len(facts.Messages)-1]
		switch {
		case event.Type == toolResult:
			facts.Messages = append(facts.Messages, Message{event.MessageID, "tool", event.Content})
		case event.Type == textContent && last.ID == event.MessageID:
			last.Content += event.Delta
		case event.Type == textContent:
			facts.Messages = append(facts.Messages, Message{event.MessageID, "assistant", event.Delta})
		}
	}
	return facts, err
}
