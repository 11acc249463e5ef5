package search

import (
	"context"
	"slices"

	"stet/domain/store"
)

// entry is what ranking and filters need of a page. All are in memory, and none is changed in place.
type entry struct {
	PageID  string
	Version int
	Edited  store.Time
	Size    int
	Authors []string          // their ids
	Tags    map[string]tagged // by folded name
	Links   uint64            // their digest

	number int
	title  string // folded
}

// A page has two rows, in texts and in tokens alike: its blocks as they once
// were, and those that have changed since. An edit rewrites only the second.
const rowsPerPage = 2

func (e *entry) baseRow() int    { return e.number * rowsPerPage }
func (e *entry) changesRow() int { return e.baseRow() + 1 }

func (s *Service) entry(pageID string) *entry {
	if at, known := s.places[pageID]; known {
		return s.entries[at]
	}
	return nil
}

func (s *Service) keep(e *entry) {
	if at, known := s.places[e.PageID]; known {
		s.entries[at] = e
	} else {
		s.places[e.PageID], s.entries = len(s.entries), append(s.entries, e)
	}
}

func (s *Service) forget(pageID string) {
	if at, known := s.places[pageID]; known {
		last := s.entries[len(s.entries)-1]
		s.entries[at], s.places[last.PageID] = last, at
		s.entries = s.entries[:len(s.entries)-1]
		delete(s.places, pageID)
	}
}

// head is where a page stands.
type head struct {
	id, title string
	version   int
	at        store.Time
}

const selectHeads = `SELECT id, title, version, commits.created_at FROM pages CROSS JOIN commits
	WHERE page_id = id AND version = (SELECT MAX(version) FROM commits WHERE page_id = id)`

func headColumns(h *head) []any { return []any{&h.id, &h.title, &h.version, &h.at} }

// isAt goes by the time too, which tells apart two versions of one number, as there are after a backup is restored.
func (e *entry) isAt(h head) bool { return e.Version == h.version && e.Edited == h.at }

func entryColumns(e *entry) []any { return []any{&e.number, store.JSON(e)} }

// load reads the entries, and puts on the backlog every page that is not as its entry says.
func (s *Service) load(ctx context.Context) error {
	entries, err := store.All(ctx, s.index, entryColumns, `SELECT number, entry FROM entries ORDER BY number`)
	if err != nil {
		return err
	}
	heads, err := store.All(ctx, s.db, headColumns, selectHeads)
	if err != nil {
		return err
	}
	s.entries, s.places = nil, map[string]int{}
	unseen := map[string]bool{}
	for i, e := range entries {
		s.keep(&entries[i])
		unseen[e.PageID] = true
	}
	for _, h := range heads {
		delete(unseen, h.id)
		if e := s.entry(h.id); e != nil && e.isAt(h) {
			e.title = fold(h.title)
		} else {
			s.backlog.add(store.News{PageID: h.id})
		}
	}
	for id := range unseen {
		s.backlog.add(store.News{PageID: id})
	}
	s.listed.Store(new(slices.Clone(s.entries)))
	return nil
}

// texts returns the two rows of a page.
func (s *Service) texts(ctx context.Context, e *entry) (base, changed []block, err error) {
	rows, err := store.One(ctx, s.index, nil, func(r *[2]string) []any { return []any{&r[0], &r[1]} },
		`SELECT COALESCE((SELECT text FROM texts WHERE line = ?), ''), COALESCE((SELECT text FROM texts WHERE line = ?), '')`,
		e.baseRow(), e.changesRow())
	return unpack(rows[0]), unpack(rows[1]), err
}
