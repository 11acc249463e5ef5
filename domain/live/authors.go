package live

import (
	"context"
	"strings"

	"stet/domain/store"
	"stet/domain/workspace"
)

// Authors lists who has written on a page, themselves or through an agent, in the order in which they began.
func (s *Service) Authors(ctx context.Context, pageID string) ([]workspace.Member, error) {
	// An editor is one member's, so of its keys only the first is read. The index of clients leads from one to the next.
	return store.All(ctx, s.db, func(m *workspace.Member) []any { return []any{&m.ID, &m.Email, &m.Name} }, `
		WITH RECURSIVE editors (client) AS (
			SELECT MIN(client) FROM commits WHERE page_id = ? AND client <> ''
			UNION ALL SELECT (SELECT MIN(client) FROM commits WHERE page_id = ? AND client <> '' AND client > editors.client)
			FROM editors WHERE client IS NOT NULL),
		firsts (version) AS (
			SELECT MIN(version) FROM commits WHERE page_id = ? AND client = '' GROUP BY member_id
			UNION ALL SELECT (SELECT version FROM commits WHERE page_id = ? AND client <> '' AND client = editors.client ORDER BY seq LIMIT 1) FROM editors)
		SELECT id, email, name FROM members JOIN (
			SELECT member_id, MIN(version) AS first FROM commits WHERE page_id = ? AND version IN (SELECT version FROM firsts) GROUP BY member_id
		) began ON member_id = id ORDER BY first`, pageID, pageID, pageID, pageID, pageID)
}

// WritersSince names, for each block, the members who wrote or removed it after a version.
func (s *Service) WritersSince(ctx context.Context, pageID string, version int) (map[string][]string, error) {
	type row struct{ name, blocks string }
	rows, err := store.All(ctx, s.db, func(r *row) []any { return []any{&r.name, &r.blocks} }, `
		SELECT DISTINCT name, blocks FROM commits JOIN members ON members.id = member_id WHERE page_id = ? AND version > ?`, pageID, version)
	writers := map[string][]string{}
	for _, r := range rows {
		for id := range strings.FieldsSeq(r.blocks) {
			writers[id] = append(writers[id], r.name)
		}
	}
	return writers, err
}
