package assistant

import (
	"cmp"
	"context"
	"slices"

	"github.com/go-json-experiment/json"

	"stet/domain/fault"
	"stet/domain/review"
	"stet/domain/workspace"
)

// shownExchanges is how much of a conversation the panel shows.
const shownExchanges = 20

// Exchange is a request and what has come of it, as the chat shows it.
type Exchange struct {
	Run     review.Run
	Cards   []Card
	Reply   string // Markdown
	Failure string
	Ended   bool
}

// Card is a tool's result: a refusal, a shadow as it stands now, or neither if nothing had to change.
type Card struct {
	Refusal *fault.Error
	Shadow  *review.Shadow
}

// Exchange returns one run as far as it has come.
func (s *Service) Exchange(ctx context.Context, caller workspace.Caller, runID string) (Exchange, error) {
	p, err := s.progress(ctx, caller, runID)
	if err != nil {
		return Exchange{}, err
	}
	exchange := Exchange{Run: p.run}
	for _, event := range p.events {
		switch exchange.Ended = event.ends(); event.Type {
		case textContent:
			exchange.Reply += event.Delta
		case runError:
			exchange.Failure = event.Message
		case toolResult:
			card, err := s.card(ctx, caller, event)
			if err != nil {
				return Exchange{}, err
			}
			exchange.Cards = append(exchange.Cards, card)
		}
	}
	return exchange, nil
}

func (s *Service) card(ctx context.Context, caller workspace.Caller, event Event) (card Card, err error) {
	var result struct {
		Error    *fault.Error `json:"error"`
		ShadowID string       `json:"shadow_id"`
	}
	if err := json.Unmarshal([]byte(event.Content), &result); err != nil {
		return card, err
	}
	if card.Refusal = result.Error; result.ShadowID != "" {
		card.Shadow, err = s.review.Shadow(ctx, caller, result.ShadowID)
	}
	return card, err
}

// Conversation returns the latest exchanges of one of the caller's sessions, the oldest first.
func (s *Service) Conversation(ctx context.Context, caller workspace.Caller, sessionID string) ([]Exchange, error) {
	// Those under way are listed first: one that ends meanwhile is then in both lists, not in neither.
	var runs []review.Run
	s.mu.Lock()
	for _, t := range s.running {
		if t.caller.Workspace.ID == caller.Workspace.ID && t.asked.Member.ID == caller.Member.ID && t.asked.SessionID == sessionID {
			runs = append(runs, t.asked)
		}
	}
	s.mu.Unlock()
	stored, err := s.review.Session(ctx, caller, sessionID, shownExchanges)
	if err != nil {
		return nil, err
	}
	runs = append(runs, stored...)
	slices.SortFunc(runs, func(a, b review.Run) int {
		return cmp.Or(cmp.Compare(a.CreatedAt, b.CreatedAt), cmp.Compare(a.ID, b.ID))
	})
	runs = slices.CompactFunc(runs, func(a, b review.Run) bool { return a.ID == b.ID })
	exchanges := make([]Exchange, len(runs))
	for i, run := range runs {
		if exchanges[i], err = s.Exchange(ctx, caller, run.ID); err != nil {
			return nil, err
		}
	}
	return exchanges, nil
}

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

// Facts returns the record of a run.
func (s *Service) Facts(ctx context.Context, caller workspace.Caller, runID string) (facts Facts, err error) {
	if facts.Facts, err = s.review.Facts(ctx, caller, runID); err != nil || !facts.ByAssistant() {
		return facts, err
	}
	p, err := s.progress(ctx, caller, runID)
	facts.Messages = []Message{{facts.MessageID, "user", facts.Request}}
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
