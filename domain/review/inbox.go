package review

import (
	"context"
	"slices"

	"stet/domain/store"
	"stet/domain/workspace"
)

// Waiting is the part of an open shadow that concerns one page.
type Waiting struct {
	ShadowID   string
	PageID     string
	Title      string // empty for a page that the shadow creates
	Agent      string
	MemberID   string
	MemberName string
	Request    string
	Count      int
	CreatedAt  store.Time
}

// Waiting lists what awaits review on the pages that the caller may see, the newest shadow first.
func (s *Service) Waiting(ctx context.Context, caller workspace.Caller) ([]Waiting, error) {
	return s.waiting(ctx, caller, ``)
}

// WaitingOn is Waiting for one page.
func (s *Service) WaitingOn(ctx context.Context, caller workspace.Caller, pageID string) ([]Waiting, error) {
	return s.waiting(ctx, caller, `AND page_id = ?`, pageID)
}

func (s *Service) waiting(ctx context.Context, caller workspace.Caller, and string, args ...any) ([]Waiting, error) {
	return store.All(ctx, s.db, func(w *Waiting) []any {
		return []any{&w.ShadowID, &w.PageID, &w.Title, &w.Agent, &w.MemberID, &w.MemberName, &w.Request, &w.Count, &w.CreatedAt}
	}, `SELECT shadow_id, undecided.page_id, COALESCE(title, ''), agent, member_id, name,
			CASE WHEN member_id = ? OR`+seenSources+`THEN request ELSE '' END, count, shadows.created_at
		FROM (SELECT page_id, shadow_id, COUNT(*) AS count FROM changes
			WHERE status IN ('pending', 'conflict') `+and+` AND`+seenChange+`GROUP BY page_id, shadow_id) undecided
		JOIN shadows ON shadows.id = shadow_id JOIN runs ON runs.id = run_id JOIN members ON members.id = member_id
		LEFT JOIN pages ON pages.id = undecided.page_id
		WHERE runs.workspace_id = ? AND expires_at > ? ORDER BY shadows.created_at DESC, shadow_id, title`,
		slices.Concat([]any{caller.Member.ID, caller.Member.ID}, args, []any{caller.Member.ID, caller.Workspace.ID, store.Now()})...)
}
