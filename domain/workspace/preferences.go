package workspace

import (
	"context"

	"stet/domain/store"
)

// Preferences are how a member wants the interface, in every workspace. An empty one is left to the browser.
type Preferences struct{ Language, Theme string }

// PreferencesOf returns those of whoever a session belongs to, or none.
func (s *Service) PreferencesOf(ctx context.Context, session string) (Preferences, error) {
	if session == "" {
		return Preferences{}, nil
	}
	return store.One(ctx, s.db, nil, func(p *Preferences) []any { return []any{&p.Language, &p.Theme} },
		`SELECT language, theme FROM preferences JOIN sessions USING (member_id) WHERE hash = ?`, digest(session))
}

// Prefer stores the caller's preferences.
func (s *Service) Prefer(ctx context.Context, caller Caller, p Preferences) error {
	return s.db.Write(ctx, func(tx *store.Tx) error {
		return tx.Exec(`INSERT INTO preferences VALUES (?, ?, ?)
			ON CONFLICT (member_id) DO UPDATE SET language = excluded.language, theme = excluded.theme`,
			caller.Member.ID, p.Language, p.Theme)
	})
}
