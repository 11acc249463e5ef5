package live

import (
	"context"
	"slices"

	"stet/domain/doc"
	"stet/domain/store"
)

// First returns a page as it was made. Like Peek, it keeps nothing in memory.
func (s *Service) First(ctx context.Context, pageID string) (*doc.Node, error) {
	state, err := s.readSnapshot(ctx, pageID, 1)
	if err != nil {
		return nil, err
	}
	return state.Page, nil
}

// Entry is a commit as history tells of it, without its steps.
type Entry struct {
	PageID     string     `json:"document_id"`
	Version    int        `json:"version"`
	Origin     Origin     `json:"origin"`
	Action     string     `json:"action"`
	At         store.Time `json:"created_at"`
	MemberName string     `json:"member"`
	RunID      string     `json:"-"`
	Agent      string     `json:"-"` // of that run
	Name       string     `json:"-"` // that someone gave the version
	Blocks     string     `json:"-"` // the ids of those that it wrote or removed, parted by spaces
}

func (s *Service) entries(ctx context.Context, where string, args ...any) ([]Entry, error) {
	return store.All(ctx, s.db, func(e *Entry) []any {
		return []any{&e.PageID, &e.Version, &e.Origin, &e.Action, &e.At, &e.MemberName, &e.RunID, &e.Agent, &e.Name, &e.Blocks}
	}, `SELECT c.page_id, c.version, origin, action, c.created_at, members.name, run_id, COALESCE(agent, ''), COALESCE(named.name, ''), blocks
		FROM commits c JOIN members ON members.id = c.member_id LEFT JOIN runs ON runs.id = run_id
		LEFT JOIN version_names named ON named.page_id = c.page_id AND named.version = c.version `+where, args...)
}

// Backward shows visit a page's commits from one version down, until it returns false.
func (s *Service) Backward(ctx context.Context, pageID string, from int, visit func(Entry) bool) error {
	const atOnce = 500
	for from > 0 {
		entries, err := s.entries(ctx, `WHERE c.page_id = ? AND c.version <= ? ORDER BY c.version DESC LIMIT ?`, pageID, from, atOnce)
		if err != nil || len(entries) == 0 {
			return err
		}
		for _, entry := range entries {
			if !visit(entry) {
				return nil
			}
			from = entry.Version - 1
		}
	}
	return nil
}

// LastWrites is Backward, but may pass over a commit if a later one wrote the same blocks.
func (s *Service) LastWrites(ctx context.Context, pageID string, from int, visit func(Entry) bool) error {
	const atOnce = 5000
	for ; from > 0; from -= atOnce {
		entries, err := s.entries(ctx, `WHERE c.page_id = ? AND c.version IN (
			SELECT MAX(version) FROM commits WHERE page_id = ? AND version BETWEEN ? AND ? GROUP BY blocks, version = 1)
			ORDER BY c.version DESC`, pageID, pageID, from-atOnce+1, from)
		if err != nil || slices.ContainsFunc(entries, func(entry Entry) bool { return !visit(entry) }) {
			return err
		}
	}
	return nil
}

// OfRun lists the commits that applied, repaired after, undid or redid a run.
func (s *Service) OfRun(ctx context.Context, runID string) ([]Entry, error) {
	return s.entries(ctx, `WHERE run_id <> '' AND run_id = ? ORDER BY c.created_at, c.version`, runID)
}

// Straddles reports whether a page was made before a moment, and reached a version only after it.
func (s *Service) Straddles(ctx context.Context, pageID string, version int, moment store.Time) (bool, error) {
	ends, err := s.entries(ctx, `WHERE c.page_id = ? AND c.version IN (1, ?) ORDER BY c.version`, pageID, version)
	return len(ends) == 2 && ends[0].At < moment && moment <= ends[1].At, err
}
