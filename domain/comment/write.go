package comment

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"stet/domain/anchor"
	"stet/domain/fault"
	"stet/domain/live"
	"stet/domain/store"
	"stet/domain/workspace"
)

// Opening is where a new thread is.
type Opening struct {
	Anchor  anchor.Anchor
	Version int // of the page that Anchor is on
	Quote   string
}

// Post is a comment that has been checked, and waits for a transaction.
type Post struct {
	Comment
	ThreadID string

	service   *Service
	caller    workspace.Caller
	pageID    string
	opening   *Opening
	mentioned []string
	told      map[string]Reason
}

// Begin makes the first comment of a thread. Only one that goes with a run may be empty.
func (s *Service) Begin(ctx context.Context, caller workspace.Caller, pageID string, at Opening, body, runID string) (*Post, error) {
	p, err := s.Reply(ctx, caller, pageID, "", body, runID)
	if err == nil {
		p.ThreadID, p.opening = p.ID, &at
	}
	return p, err
}

// Reply is Begin for a further comment.
func (s *Service) Reply(ctx context.Context, caller workspace.Caller, pageID, threadID, body, runID string) (_ *Post, err error) {
	if err := s.admit(ctx, caller, pageID); err != nil {
		return nil, err
	}
	p := &Post{ThreadID: threadID, service: s, caller: caller, pageID: pageID, Comment: Comment{
		ID: store.NewID(), MemberID: caller.Member.ID, Author: caller.Member.Name, Email: caller.Member.Email, Agent: caller.Agent.Name,
		RunID: runID, CreatedAt: store.Now(),
	}}
	if p.Body, err = checkBody(body); err != nil {
		return nil, err
	}
	if p.IsDeleted() {
		return nil, fault.New(fault.InvalidRequest, "the comment is empty; write something")
	}
	members, err := s.workspace.Members(ctx, caller)
	if p.mentions, p.mentioned = mentionsIn(p.Body, members); len(p.mentioned) > MaxMentions {
		return nil, fault.New(fault.TooLarge, "a comment mentions at most %d people", MaxMentions)
	}
	return p, err
}

func (s *Service) admit(ctx context.Context, caller workspace.Caller, pageID string) error {
	_, err := s.workspace.Page(ctx, caller, pageID)
	return cmp.Or(caller.CheckComment(), err)
}

// Save stores the comment and tells those whom it concerns. A reply opens a resolved thread again.
func (p *Post) Save(ctx context.Context, tx *store.Tx) error {
	position := 0
	if p.opening != nil {
		if err := cmp.Or(saveThread(tx, p.pageID, p.ID, *p.opening, ""), checkThreadCount(ctx, tx, p.pageID)); err != nil {
			return err
		}
	} else {
		type size struct{ count, last int }
		thread, err := store.One(ctx, tx, noComment(p.ThreadID), func(s *size) []any { return []any{&s.count, &s.last} },
			`SELECT COUNT(*), MAX(position) FROM comments WHERE page_id = ? AND thread_id = ? GROUP BY thread_id`, p.pageID, p.ThreadID)
		if err != nil {
			return err
		}
		if position = thread.last + 1; thread.count >= MaxComments {
			return tooManyComments()
		}
		if err := Resolve(tx, p.pageID, p.ThreadID, ""); err != nil {
			return err
		}
	}
	if err := p.save(tx, p.pageID, p.ThreadID, position); err != nil {
		return err
	}
	return p.tell(ctx, tx, true)
}

// Announce tells open browsers of a comment that is on disk.
func (p *Post) Announce() {
	p.service.Announce(p.pageID)
	p.service.live.NotifyMembers(slices.Collect(maps.Keys(p.told)), live.TreeChanged)
}

// Announce has the editors on a page fetch its comments again.
func (s *Service) Announce(pageID string) { s.live.NotifyPage(pageID, live.CommentsChanged) }

func tooManyComments() error {
	return fault.New(fault.TooLarge, "a thread holds at most %d comments; start a new one", MaxComments)
}

func checkThreadCount(ctx context.Context, tx *store.Tx, pageID string) error {
	count, err := store.One(ctx, tx, nil, store.Column[int], `SELECT COUNT(*) FROM threads WHERE page_id = ?`, pageID)
	if count > MaxThreads {
		return fault.New(fault.TooLarge, "a page holds at most %d threads; delete some that are resolved", MaxThreads)
	}
	return err
}

func saveThread(tx *store.Tx, pageID, id string, at Opening, resolvedBy string) error {
	return tx.Exec(`INSERT INTO threads VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING`, pageID, id, at.Quote, at.Version, store.JSON(at.Anchor), resolvedBy)
}

func (c Comment) save(tx *store.Tx, pageID, threadID string, position int) error {
	return tx.Exec(`INSERT INTO comments VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
		pageID, threadID, position, c.ID, c.MemberID, c.Author, c.Email, c.Agent, c.Body, store.JSON(c.mentions), c.RunID, c.CreatedAt, c.EditedAt)
}

// Resolve closes a thread in someone's name, or opens it again if that is empty.
func Resolve(tx *store.Tx, pageID, threadID, by string) error {
	changed, err := tx.Affect(`UPDATE threads SET resolved_by = ? WHERE page_id = ? AND id = ?`, by, pageID, threadID)
	if err == nil && changed == 0 {
		return noComment(threadID)
	}
	return err
}
