package comment

import (
	"cmp"
	"context"
	"slices"

	"github.com/go-json-experiment/json"

	"stet/domain/anchor"
	"stet/domain/diff"
	"stet/domain/live"
	"stet/domain/store"
)

// maxReplay is how many commits in a row are followed one by one. Across more, the two ends are compared.
const maxReplay = 2000

// checkpoint is where a page's threads were at one version.
type checkpoint struct {
	version int
	anchors map[string]anchor.Anchor
}

// follow brings threads up to the page as it is, and leaves a checkpoint there.
// Readers do this, not writers, so comments cost a keystroke nothing.
func (s *Service) follow(ctx context.Context, pageID string, threads []*Thread) (*live.State, error) {
	last, err := store.One(ctx, s.db, nil, func(c *checkpoint) []any { return []any{&c.version, store.JSON(&c.anchors)} },
		`SELECT version, anchors FROM anchors WHERE page_id = ?`, pageID)
	if err != nil {
		return nil, err
	}
	// The head is read last, so no anchor is ahead of it.
	head, err := s.live.Head(ctx, pageID)
	if err != nil {
		return nil, err
	}
	for _, t := range threads {
		if a, known := last.anchors[t.ID]; known && last.version > t.version {
			t.anchor, t.version = a, last.version
		}
	}
	slices.SortFunc(threads, func(a, b *Thread) int { return cmp.Compare(a.version, b.version) })
	if len(threads) == 0 || threads[0].version == head.Version {
		return head, nil
	}
	if err := s.advance(ctx, pageID, threads, head.Version); err != nil {
		return nil, err
	}
	anchors := make(map[string]*anchor.Anchor, len(threads))
	for _, t := range threads {
		anchors[t.ID] = &t.anchor
	}
	text, err := json.Marshal(anchors)
	if err == nil {
		s.db.Later(func(tx *store.Tx) error {
			return tx.Exec(`INSERT INTO anchors SELECT id, ?, ? FROM pages WHERE id = ?
				ON CONFLICT (page_id) DO UPDATE SET version = excluded.version, anchors = excluded.anchors WHERE anchors.version <= excluded.version`,
				head.Version, string(text), pageID)
		})
	}
	return head, err
}

// advance takes threads, the oldest anchor first, along to a version. Each joins in at its own.
func (s *Service) advance(ctx context.Context, pageID string, threads []*Thread, to int) error {
	anchors, stops := make([]*anchor.Anchor, len(threads)), make([]int, len(threads), len(threads)+1)
	for i, t := range threads {
		anchors[i], stops[i] = &t.anchor, t.version
	}
	begunBy := func(version int) []*anchor.Anchor {
		count, _ := slices.BinarySearch(stops[:len(threads)], version+1)
		return anchors[:count]
	}
	stops = append(stops, to)
	for at := 0; at < len(threads); at++ {
		from := stops[at]
		for at < len(threads) && stops[at+1]-stops[at] <= maxReplay {
			at++
		}
		err := s.live.Walk(ctx, pageID, from, stops[at], func(before, after *live.State) {
			anchor.Follow(begunBy(before.Version), before.Page, after.Page, after.Steps(), after.Version)
		})
		if err != nil || at == len(threads) {
			return err
		}
		pages, err := s.live.Versions(ctx, pageID, stops[at:at+2])
		if err != nil {
			return err
		}
		before, after := pages[stops[at]], pages[stops[at+1]]
		anchor.Follow(begunBy(stops[at]), before, after, diff.Steps(before, after), stops[at+1])
	}
	return nil
}
