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

var errGone = errors.New("the page no longer exists")

// update is what must be written for one page.
type update struct {
	entry *entry
	gone  bool
	rows  []rewrite
	// links replace the page's if relinked is set.
	links    []link
	relinked bool
}

// rewrite replaces a row. With no text it removes it.
type rewrite struct {
	row                     int
	oldTokens, tokens, text string
}

func (u *update) rewrite(row int, old, blocks []block) {
	if !slices.Equal(old, blocks) {
		u.rows = append(u.rows, rewrite{row, tokenList(old), tokenList(blocks), pack(blocks)})
	}
}

func (s *Service) indexPages(ctx context.Context, ids []string) error {
	var updates []update
	size := 0
	for _, id := range ids {
		if size > maxBatchSize {
			if err := s.saveUpdates(ctx, updates); err != nil {
				return err
			}
			updates, size = nil, 0
		}
		u, err := s.prepare(ctx, id)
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
			if err := u.save(tx); err != nil {
				return err
			}
		}
		return nil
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
func (s *Service) prepare(ctx context.Context, pageID string) (u update, err error) {
	defer fault.Catch(&err)
	old := s.entry(pageID)
	if old == nil {
		s.lastNumber++
		old = &entry{PageID: pageID, number: s.lastNumber}
	}
	base, changed, err := s.texts(ctx, old)
	if err != nil {
		return u, err
	}
	title, err := store.One(ctx, s.db, errGone, store.Column[string], `SELECT title FROM pages WHERE id = ?`, pageID)
	if errors.Is(err, errGone) {
		u = update{entry: old, gone: true, relinked: true}
		u.rewrite(old.baseRow(), base, nil)
		u.rewrite(old.changesRow(), changed, nil)
		return u, nil
	} else if err != nil {
		return u, err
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
		PageID: pageID, Version: head.Version, Edited: head.At, Size: sizeOf(blocks), Tags: tags, number: old.number, title: fold(title),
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

func (u update) save(tx *store.Tx) (err error) {
	exec := func(query string, args ...any) {
		if err == nil {
			err = tx.Exec(query, args...)
		}
	}
	for _, r := range u.rows {
		if r.oldTokens != "" {
			exec(`INSERT INTO leaving (rowid, list) VALUES (?, ?)`, r.row, r.oldTokens)
			exec(`DELETE FROM tokens WHERE docid = ?`, r.row)
			exec(`DELETE FROM leaving WHERE rowid = ?`, r.row)
		}
		if r.tokens != "" {
			exec(`INSERT INTO tokens (docid, list) VALUES (?, ?)`, r.row, r.tokens)
		}
		exec(`INSERT OR REPLACE INTO texts VALUES (?, ?)`, r.row, r.text)
	}
	u.saveLinks(exec)
	if u.gone {
		exec(`DELETE FROM entries WHERE number = ?`, u.entry.number)
	} else {
		exec(`INSERT OR REPLACE INTO entries VALUES (?, ?)`, u.entry.number, store.JSON(u.entry))
	}
	return err
}
