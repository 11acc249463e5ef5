package live

import (
	"context"

	"stet/domain/store"
	"stet/domain/workspace"
)

// Authors lists who has written on a page, themselves or through an agent, in the order in which they began.
func (s *Service) Authors(ctx context.Context, pageID string) ([]workspace.Member, error) {
	return store.All(ctx, s.db, func(m *workspace.Member) []any { return []any{&m.ID, &m.Email, &m.Name} }, `
		SELECT id, email, name FROM members
		JOIN (SELECT member_id, MIN(version) AS first FROM commits WHERE page_id = ? GROUP BY member_id) began ON member_id = id
		ORDER BY first`, pageID)
}
