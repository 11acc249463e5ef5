package comment

import (
	"cmp"
	"context"
	"math"
	"slices"

	"stet/domain/anchor"
	"stet/domain/doc"
	"stet/domain/fault"
	"stet/domain/live"
	"stet/domain/store"
	"stet/domain/workspace"
)

// Listing is a page's threads, placed on one of its versions.
type Listing struct {
	PageID string
	Head   *live.State
	// Threads are in the order of the page, and those that are not attached last.
	Threads []*Thread

	sheet *anchor.Sheet
}

// List returns all threads of a page that the caller may read.
func (s *Service) List(ctx context.Context, caller workspace.Caller, pageID string) (*Listing, error) {
	if _, err := s.workspace.Page(ctx, caller, pageID); err != nil {
		return nil, err
	}
	threads, err := s.readThreads(ctx, pageID)
	if err != nil {
		return nil, err
	}
	head, err := s.follow(ctx, pageID, threads)
	if err != nil {
		return nil, err
	}
	sheet := anchor.NewSheet(head.Page)
	for _, t := range threads {
		t.Place = sheet.Locate(&t.anchor)
	}
	order := func(t *Thread) int {
		if t.Attached {
			return t.From
		}
		return math.MaxInt
	}
	slices.SortFunc(threads, func(a, b *Thread) int {
		return cmp.Or(cmp.Compare(order(a), order(b)), cmp.Compare(a.Comments[0].CreatedAt, b.Comments[0].CreatedAt), cmp.Compare(a.ID, b.ID))
	})
	return &Listing{pageID, head, threads, sheet}, nil
}

// PageAt returns a page as it was at a version, or as it is if that is 0, and the version.
func (s *Service) PageAt(ctx context.Context, caller workspace.Caller, pageID string, version int) (*doc.Node, int, error) {
	if _, err := s.workspace.Page(ctx, caller, pageID); err != nil {
		return nil, 0, err
	}
	head, err := s.live.Head(ctx, pageID)
	if err != nil {
		return nil, 0, err
	}
	version = cmp.Or(version, head.Version)
	page, err := s.live.At(ctx, pageID, version)
	return page, version, err
}

// Thread finds one of the threads.
func (l *Listing) Thread(id string) (*Thread, error) {
	if at := slices.IndexFunc(l.Threads, func(t *Thread) bool { return t.ID == id }); at >= 0 {
		return l.Threads[at], nil
	}
	return nil, noComment(id)
}

// BlockIDs lists the blocks that a thread is on.
func (l *Listing) BlockIDs(t *Thread) []string { return l.sheet.BlockIDs(t.Place) }

func noComment(id string) error {
	return fault.New(fault.NotFound, "the page has no comment %.40q; it may have been deleted", id)
}

func (s *Service) readThreads(ctx context.Context, pageID string) ([]*Thread, error) {
	type row struct {
		Thread
		Comment Comment
	}
	// One query, so that no thread is seen without its comments.
	rows, err := store.All(ctx, s.db, func(r *row) []any {
		c := &r.Comment
		return []any{
			&r.ID, &r.Quote, &r.ResolvedBy, &r.version, store.JSON(&r.anchor),
			&c.ID, &c.MemberID, &c.Author, &c.Email, &c.Agent, &c.Body, store.JSON(&c.mentions), &c.RunID, &c.CreatedAt, &c.EditedAt,
		}
	}, `SELECT t.id, CASE WHEN position = 0 THEN quote ELSE '' END, resolved_by, version, CASE WHEN position = 0 THEN anchor ELSE '{}' END,
			c.id, member_id, COALESCE(name, author), COALESCE(email, author_email), agent, body, mentions, run_id, c.created_at, edited_at
		FROM comments c JOIN threads t ON t.page_id = c.page_id AND t.id = thread_id LEFT JOIN members ON members.id = member_id
		WHERE c.page_id = ? ORDER BY thread_id, position`, pageID)
	var threads []*Thread
	for i := range rows {
		r := &rows[i]
		if i == 0 || rows[i-1].ID != r.ID {
			threads = append(threads, &r.Thread)
		}
		t := threads[len(threads)-1]
		r.Comment.Restored = r.Comment.MemberID == ""
		t.Comments = append(t.Comments, r.Comment)
	}
	return threads, err
}
