package workspace

import (
	"cmp"
	"context"
	"fmt"
	"strconv"
	"strings"

	"stet/domain/fault"
	"stet/domain/store"
)

// Page is a page's place in the tree. Its content belongs to package live.
type Page struct {
	ID          string
	ParentID    string // empty at the top
	Title       string
	Icon        string // an emoji, or empty
	IsTemplate  bool
	Position    int64
	CreatedAt   store.Time
	TrashedAt   store.Time // zero unless it is in the trash
	Restriction Restriction
	HasChildren bool // that the caller may see
}

// Name is the title as lists show it.
func (p Page) Name() string { return cmp.Or(p.Title, fault.Untitled) }

// Page returns a page that the caller may read. Every way to a page's content begins here.
func (s *Service) Page(ctx context.Context, caller Caller, id string) (Page, error) {
	return findPage(ctx, s.db, caller, id)
}

func findPage(ctx context.Context, q store.Querier, caller Caller, id string) (Page, error) {
	page, err := findEvenTrashed(ctx, q, caller, id)
	if err == nil && page.TrashedAt != 0 {
		return Page{}, fault.New(fault.NotFound, "the page %q is in the trash; restore it first", page.Name())
	}
	return page, err
}

// PageEvenTrashed is Page for what must name a page after it was deleted.
func (s *Service) PageEvenTrashed(ctx context.Context, caller Caller, id string) (Page, error) {
	return findEvenTrashed(ctx, s.db, caller, id)
}

func findEvenTrashed(ctx context.Context, q store.Querier, caller Caller, id string) (Page, error) {
	pages, err := selectPages(ctx, q, caller, `AND id = ?`, id)
	if len(pages) == 0 {
		return Page{}, cmp.Or[error](err, fault.New(fault.NotFound, "there is no page with the id %.40q", id))
	}
	return pages[0], err
}

// Children lists the pages directly under one, or at the top if parentID is empty.
func (s *Service) Children(ctx context.Context, caller Caller, parentID string) ([]Page, error) {
	return selectPages(ctx, s.db, caller, `AND parent_id = ? AND trashed_with = '' ORDER BY position, id`, parentID)
}

// Ancestors returns the pages above one, the nearest first.
func (s *Service) Ancestors(ctx context.Context, caller Caller, page Page) ([]Page, error) {
	return ancestors(ctx, s.db, caller, page)
}

func ancestors(ctx context.Context, q store.Querier, caller Caller, page Page) (above []Page, err error) {
	for page.ParentID != "" {
		if page, err = findEvenTrashed(ctx, q, caller, page.ParentID); err != nil {
			return nil, err
		}
		above = append(above, page)
	}
	return above, nil
}

// Listing asks for a stretch of pages: all from the oldest on, or one page's children in their order.
type Listing struct {
	ParentID *string
	Cursor   string
	Limit    int
}

// Limits of a listing.
const (
	DefaultListing = 200
	MaxListing     = 1000
)

// List returns the pages asked for, and the cursor of the rest if there is more.
func (s *Service) List(ctx context.Context, caller Caller, listing Listing) (pages []Page, next string, err error) {
	limit := cmp.Or(listing.Limit, DefaultListing)
	if limit < 1 || limit > MaxListing {
		return nil, "", fault.New(fault.InvalidRequest, "limit must be from 1 to %d", MaxListing)
	}
	keyText, afterID, _ := strings.Cut(cmp.Or(listing.Cursor, "0."), ".")
	afterKey, err := strconv.ParseInt(keyText, 10, 64)
	if err != nil {
		return nil, "", fault.New(fault.InvalidRequest, "cursor must be the next_cursor of an earlier reply")
	}
	query, args, key := "", []any{}, "created_at"
	if parent := listing.ParentID; parent != nil {
		if *parent != "" {
			if _, err := s.Page(ctx, caller, *parent); err != nil {
				return nil, "", err
			}
		}
		query, args, key = query+`AND parent_id = ? `, append(args, *parent), "position"
	}
	query += `AND trashed_with = '' AND (` + key + `, id) > (?, ?) ORDER BY ` + key + `, id LIMIT ?`
	pages, err = selectPages(ctx, s.db, caller, query, append(args, afterKey, afterID, limit+1)...)
	if len(pages) <= limit {
		return pages, "", err
	}
	last := pages[limit-1]
	if afterKey = int64(last.CreatedAt); listing.ParentID != nil {
		afterKey = last.Position
	}
	return pages[:limit], fmt.Sprintf("%d.%s", afterKey, last.ID), nil
}
