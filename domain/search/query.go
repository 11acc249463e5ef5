package search

import (
	"context"
	"slices"
	"time"
	"unicode/utf8"

	"stet/domain/fault"
	"stet/domain/store"
	"stet/domain/workspace"
)

// Limits of a query.
const (
	MaxQuery     = 256 // characters
	DefaultLimit = 20
	MaxLimit     = 200
)

// Query is what to look for. A page must pass every filter that is given.
type Query struct {
	Text    string
	AnyWord bool // one word of the text is enough, as suits a question
	Limit   int
	// Patience is how long to wait for an index that is far behind, as after a large import.
	Patience time.Duration

	Tag          string // of the page's front matter or any of its blocks
	AuthorID     string // of a member who has written on the page
	EditedAfter  string // a day in UTC, itself included, as is EditedBefore
	EditedBefore string
	Under        string // the id of the page itself or of one above it
}

func (q Query) check() error {
	switch {
	case utf8.RuneCountInString(q.Text) > MaxQuery || utf8.RuneCountInString(q.Tag) > MaxQuery:
		return fault.New(fault.TooLarge, "a search is at most %d characters long; keep to the words that matter", MaxQuery)
	case !utf8.ValidString(q.Text):
		return fault.New(fault.InvalidRequest, "the query is not valid UTF-8")
	case q.Limit < 0 || q.Limit > MaxLimit:
		return fault.New(fault.InvalidRequest, "limit must be from 1 to %d", MaxLimit)
	}
	return nil
}

func (s *Service) filter(ctx context.Context, caller workspace.Caller, q Query) (passes func(*entry) bool, err error) {
	from, err := startOfDay("edited_after", q.EditedAfter)
	if err != nil {
		return nil, err
	}
	lastDay, err := startOfDay("edited_before", q.EditedBefore)
	if err != nil {
		return nil, err
	}
	subtree := map[string]bool{}
	if q.Under != "" {
		if _, err := s.workspace.Page(ctx, caller, q.Under); err != nil {
			return nil, err
		}
		ids, err := workspace.Subtree(ctx, s.db, caller, q.Under)
		if err != nil {
			return nil, err
		}
		for _, id := range ids {
			subtree[id] = true
		}
	}
	tag := fold(q.Tag)
	return func(e *entry) bool {
		return e.Edited >= from && (q.EditedBefore == "" || e.Edited < lastDay.Add(24*time.Hour)) &&
			(tag == "" || e.Tags[tag].Name != "") &&
			(q.AuthorID == "" || slices.Contains(e.Authors, q.AuthorID)) &&
			(q.Under == "" || subtree[e.PageID])
	}, nil
}

func startOfDay(name, day string) (store.Time, error) {
	if day == "" {
		return 0, nil
	}
	start, err := time.Parse(time.DateOnly, day)
	if err != nil {
		return 0, fault.New(fault.InvalidRequest, "%s must be a day, such as 2026-03-31, not %.40q", name, day)
	}
	return store.Time(start.UnixMilli()), nil
}
