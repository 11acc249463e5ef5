package live

import (
	"context"
	"math"

	"stet/domain/store"
)

// Peek returns a page with every commit that is on disk. Unlike Head it keeps
// nothing in memory, so reading all pages does not push out those in use.
func (s *Service) Peek(ctx context.Context, pageID string) (*State, error) {
	s.mu.Lock()
	p := s.open[pageID]
	s.mu.Unlock()
	if p == nil || p.recent.Load() == nil {
		return s.advance(ctx, pageID, nil, math.MaxInt, func(*State) {})
	}
	p.writing.Lock()
	defer p.writing.Unlock()
	err := s.load(ctx, p)
	return p.head(), err
}

// Latest returns the version that each of some pages is at.
func (s *Service) Latest(ctx context.Context, pageIDs []string) (map[string]int, error) {
	rows, err := store.All(ctx, s.db, func(e *Entry) []any { return []any{&e.PageID, &e.Version} },
		`SELECT value, COALESCE((SELECT MAX(version) FROM commits WHERE page_id = value), 0) FROM json_each(?)`, store.JSON(pageIDs))
	versions := make(map[string]int, len(rows))
	for _, row := range rows {
		versions[row.PageID] = row.Version
	}
	return versions, err
}

// MembersSince returns the ids of those who have written on a page after a version.
func (s *Service) MembersSince(ctx context.Context, pageID string, version int) ([]string, error) {
	return store.All(ctx, s.db, store.Column[string],
		`SELECT DISTINCT member_id FROM commits WHERE page_id = ? AND version > ?`, pageID, version)
}
