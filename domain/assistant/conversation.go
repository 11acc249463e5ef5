package assistant

import (
	"cmp"
	"context"
	"slices"

	"stet/domain/review"
	"stet/domain/store"
	"stet/domain/workspace"
)

// shownExchanges is how much of a conversation the panel shows.
const shownExchanges = 20

// panelPrefix sets the side panel's conversations apart from threads of the API.
const panelPrefix = "panel-"

// Conversation is the latest exchanges of one session, the oldest first.
type Conversation struct {
	ID        string
	Exchanges []Exchange
}

// NewConversationID names a conversation that nobody has spoken in.
func NewConversationID() string { return panelPrefix + store.NewID() }

// Topic is a conversation in a list.
type Topic struct {
	ID, Request string // its first
	At          store.Time
}

// Topics lists the caller's conversations in the panel, the latest first.
func (s *Service) Topics(ctx context.Context, caller workspace.Caller) ([]Topic, error) {
	return store.All(ctx, s.DB, func(t *Topic) []any { return []any{&t.ID, &t.Request, &t.At} }, `
		SELECT session_id, (SELECT substr(request, 1, 200) FROM runs WHERE member_id = r.member_id AND session_id = r.session_id ORDER BY created_at LIMIT 1), max(created_at)
		FROM runs r WHERE member_id = ? AND workspace_id = ? AND session_id LIKE ?
		GROUP BY member_id, session_id ORDER BY 3 DESC LIMIT 50`, caller.Member.ID, caller.Workspace.ID, panelPrefix+"%")
}

// Current returns id or, if that is empty, the conversation in which the caller last spoke in the panel.
func (s *Service) Current(ctx context.Context, caller workspace.Caller, id string) (string, error) {
	if id != "" {
		return id, nil
	}
	id, err := store.One(ctx, s.DB, nil, store.Column[string],
		`SELECT session_id FROM runs WHERE member_id = ? AND workspace_id = ? AND session_id LIKE ? ORDER BY created_at DESC LIMIT 1`,
		caller.Member.ID, caller.Workspace.ID, panelPrefix+"%")
	return cmp.Or(id, panelPrefix+caller.Member.ID), err
}

// Conversation returns one of the caller's conversations, or the current one.
func (s *Service) Conversation(ctx context.Context, caller workspace.Caller, sessionID string) (Conversation, error) {
	sessionID, err := s.Current(ctx, caller, sessionID)
	if err != nil {
		return Conversation{}, err
	}
	// Those under way are listed first: one that ends meanwhile is then in both lists, not in neither.
	var runs []review.Run
	s.mu.Lock()
	for _, t := range s.running {
		if t.belongsTo(caller) && t.asked.SessionID == sessionID {
			runs = append(runs, t.asked)
		}
	}
	s.mu.Unlock()
	stored, err := s.Review.Session(ctx, caller, sessionID, shownExchanges)
	if err != nil {
		return Conversation{}, err
	}
	runs = append(runs, stored...)
	slices.SortFunc(runs, func(a, b review.Run) int {
		return cmp.Or(cmp.Compare(a.CreatedAt, b.CreatedAt), cmp.Compare(a.ID, b.ID))
	})
	runs = slices.CompactFunc(runs, func(a, b review.Run) bool { return a.ID == b.ID })
	exchanges := make([]Exchange, len(runs))
	for i, run := range runs {
		if exchanges[i], err = s.Exchange(ctx, caller, run.ID); err != nil {
			return Conversation{}, err
		}
	}
	return Conversation{sessionID, exchanges}, nil
}
