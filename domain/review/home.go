package review

import (
	"context"

	"stet/domain/store"
)

// HomeOf returns the id of the workspace that holds a run or a shadow, or nothing. It is for
// choosing among a member's own workspaces, and must not be shown.
func (s *Service) HomeOf(ctx context.Context, id string) (string, error) {
	return store.One(ctx, s.db, nil, store.Column[string],
		`SELECT workspace_id FROM runs WHERE id = COALESCE((SELECT run_id FROM shadows WHERE id = ?), ?)`, id, id)
}
