package search

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"slices"

	"stet/domain/fault"
	"stet/domain/store"
)

// A page is indexed whole again once more than one part in staleShare of it has changed.
const staleShare = 4

// maxChanges bounds the row of changes on a long page, as every edit rewrites it.
const maxChanges = 64 << 10

// update is what must be written for one page.
type update struct {
	entry  *entry
	gone   bool
	stands bool // its content is indexed as it is
	rows   []rewrite
	// links replace the page's if relinked is set.
	links    []link
	relinked bool
}

// rewrite replaces a row. With no blocks it removes it.
type rewrite struct {
	row         int
	old, blocks []block
}

func (u *update) rewrite(row int, old, blocks []block) {
	if !slices.Equal(old, blocks) {
		u.rows = append(u.rows, rewrite{row, old, blocks})
	}
}

// indexPages does the work for all servers. Each hears of a change, and the first to come to it leaves the others only its entry to read.
func (s *Service) indexPages(ctx context.Context, ids []string) error {
	release, err := s.index.Reserve()
	if err != nil {
		return err
	}
	defer release()
	// Else a page might be read as it was before the index has it.
	if err := s.db.CatchUp(ctx); err != nil {
		return err
	}
	lastNumber, err := store.One(ctx, s.index, nil, store.Column[int], `SELECT COALESCE(MAX(number), 0) FROM entries`)
	if err != nil {
		return err
	}
	var updates []update
	size := 0
	for _, id := range ids {
		if size > maxBatchSize {
			if err := s.saveUpdates(ctx, updates); err != nil {
				return err
			}
			updates, size = nil, 0
		}
		u, err := s.prepare(ctx, id, &lastNumber)
		if errors.Is(err, fault.ErrPanic) {
			slog.Error("a page cannot be indexed", "page", id, "error", err)
			continue
		} else if err != nil {
			return err
		}
		if u.entry != nil {
			updates, size = append(updates, u), size+u.entry.Size
		}
	}
	return s.saveUpdates(ctx, updates)
}

func (s *Service) saveUpdates(ctx context.Context, updates []update) error {
	if err := s.recordNamedLinks(ctx, updates); err != nil {
		return err
	}
	// FTS4 writes a new segment whenever rows come out of order.
	slices.SortFunc(updates, func(a, b update) int { return cmp.Compare(a.entry.number, b.entry.number) })
	err := s.index.Write(ctx, func(tx *store.Tx) error {
		for _, u := range updates {
			if err := s.save(tx, u); err != nil {
				return err
			}
		}
		return s.tokens.settle(tx)
	})
	if err != nil {
		return err
	}
	for _, u := range updates {
		if u.gone {
			s.forget(u.entry.PageID)
		} else {
			s.keep(u.entry)
		}
	}
	s.listed.Store(new(slices.Clone(s.entries)))
	return nil
}

// prepare compares a page with what the index has of it.
func (s *Service) prepare(ctx context.Context, pageID string, lastNumber *int) (u update, err error) {
	defer fault.Catch(&err)
	old, err := store.One(ctx, s.index, nil, entryColumns, `SELECT number, entry FROM entries WHERE page_id = ?`, pageID)
	if err != nil {
		return u, err
	}
	if old.number == 0 {
		*lastNumber++
		old = entry{PageID: pageID, number: *lastNumber}
	}
	now, err := store.One(ctx, s.db, nil, headColumns, selectHeads+` AND id = ?`, pageID)
	if err != nil {
		return u, err
	}
	if old.title = fold(now.title); now.id != "" && old.isAt(now) {
		return update{entry: &old, stands: true}, nil
	}
	base, changed, err := s.texts(ctx, &old)
	if err != nil {
		return u, err
	}
	if now.id == "" {
		u = update{entry: &old, gone: true, relinked: true}
		u.rewrite(old.baseRow(), base, nil)
		u.rewrite(old.changesRow(), changed, nil)
		return u, nil
	}
	head, err := s.live.Peek(ctx, pageID)
	if err != nil {
		// One damaged page must not hold up the rest. It is tried again when it changes, and at each start.
		slog.Error("a page cannot be indexed", "page", pageID, "error", err)
		return u, nil
	}
	authors, err := s.live.MembersSince(ctx, pageID, old.Version)
	if err != nil {
		return u, err
	}
	blocks, tags := read(head.Page), tagsOf(head.Page)
	u.entry = &entry{
		PageID: pageID, Version: head.Version, Edited: head.At, Size: sizeOf(blocks), Tags: tags, number: old.number, title: old.title,
		Authors: slices.Compact(slices.Sorted(slices.Values(append(authors, old.Authors...)))),
	}
	u.links = linksOf(head.Page)
	u.entry.Links = digest(u.links)
	u.relinked = u.entry.Links != old.Links
	since, size := changes(base, blocks)
	if size > min(u.entry.Size/staleShare, maxChanges) {
		u.rewrite(old.baseRow(), base, blocks)
		since = nil
	}
	u.rewrite(old.changesRow(), changed, since)
	return u, nil
}

func (s *Service) save(tx *store.Tx, u update) (err error) {
	exec := func(query string, args ...any) {
		if err == nil {
			err = tx.Exec(query, args...)
		}
	}
	for _, r := range u.rows {
		s.tokens.rewrite(exec, r)
		exec(`INSERT INTO texts VALUES (?, ?) ON CONFLICT (line) DO UPDATE SET text = excluded.text`, r.row, pack(r.blocks))
	}
	u.saveLinks(exec)
	if u.gone {
		exec(`DELETE FROM entries WHERE number = ?`, u.entry.number)
	} else if !u.stands {
		exec(`INSERT INTO entries VALUES (?, ?, ?) ON CONFLICT (number) DO UPDATE SET entry = excluded.entry`, u.entry.number, u.entry.PageID, store.JSON(u.entry))
	}
	return err
}
