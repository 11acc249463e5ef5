package comment

import (
	"cmp"
	"context"

	"stet/domain/fault"
	"stet/domain/store"
	"stet/domain/workspace"
)

// Add stores a post in a transaction of its own.
func (s *Service) Add(ctx context.Context, p *Post) error {
	err := s.db.Write(ctx, func(tx *store.Tx) error { return p.Save(ctx, tx) })
	if err == nil {
		p.Announce()
	}
	return err
}

// Body returns one of the caller's comments as it was written.
func (s *Service) Body(ctx context.Context, caller workspace.Caller, pageID, id string) (string, error) {
	if err := s.admit(ctx, caller, pageID); err != nil {
		return "", err
	}
	own, err := findOwn(ctx, s.db, caller, pageID, id)
	return own.body, err
}

// Edit gives one of the caller's comments another body, and returns its thread. Those whom it newly mentions are told.
func (s *Service) Edit(ctx context.Context, caller workspace.Caller, pageID, id, body string) (threadID string, err error) {
	p, err := s.Reply(ctx, caller, pageID, "", body, "")
	if err != nil {
		return "", err
	}
	err = s.db.Write(ctx, func(tx *store.Tx) error {
		own, err := findOwn(ctx, tx, caller, pageID, id)
		if p.ID, p.ThreadID = id, own.threadID; err != nil {
			return err
		}
		return cmp.Or(
			tx.Exec(`UPDATE comments SET body = ?, mentions = ?, edited_at = ? WHERE page_id = ? AND id = ?`, p.Body, store.JSON(p.mentions), store.Now(), pageID, id),
			p.tell(ctx, tx, false),
			workspace.Audit(tx, caller, workspace.Deed{Operation: "edit_comment", PageID: pageID, Outcome: "done"}))
	})
	if err == nil {
		p.Announce()
	}
	return p.ThreadID, err
}

// Delete removes a comment. The first of a thread leaves a blank, for as long as there are replies to it.
func (s *Service) Delete(ctx context.Context, caller workspace.Caller, pageID, id string) error {
	if err := s.admit(ctx, caller, pageID); err != nil {
		return err
	}
	err := s.db.Write(ctx, func(tx *store.Tx) error {
		old, err := find(ctx, tx, pageID, id)
		if err != nil {
			return err
		}
		if !caller.MayRemoveComment(old.memberID) {
			return fault.New(fault.Forbidden, "only its author or an admin can delete a comment")
		}
		remove := `DELETE FROM comments WHERE page_id = ? AND id = ?`
		if id == old.threadID {
			remove = `UPDATE comments SET body = '', mentions = 'null', run_id = '', edited_at = 0 WHERE page_id = ? AND id = ?`
		}
		return cmp.Or(
			tx.Exec(remove, pageID, id),
			tx.Exec(`DELETE FROM notifications WHERE page_id = ? AND comment_id = ?`, pageID, id),
			tx.Exec(`DELETE FROM threads WHERE page_id = ? AND id = ? AND NOT EXISTS (
				SELECT 1 FROM comments WHERE page_id = threads.page_id AND thread_id = threads.id AND (body <> '' OR run_id <> ''))`, pageID, old.threadID),
			workspace.Audit(tx, caller, workspace.Deed{Operation: "delete_comment", PageID: pageID, Outcome: "done"}))
	})
	if err == nil {
		s.Announce(pageID)
	}
	return err
}

// Decided resolves the threads that a run began with its suggested edits, and tells their author what became of those.
func Decided(ctx context.Context, tx *store.Tx, by workspace.Caller, pageID, runID string, accepted bool) error {
	threads, err := store.All(ctx, tx, foundColumns, `SELECT thread_id, member_id, body FROM comments WHERE page_id = ? AND position = 0 AND run_id = ?`, pageID, runID)
	reason := Rejected
	if accepted {
		reason = Accepted
	}
	for _, t := range threads {
		if err = cmp.Or(err, Resolve(tx, pageID, t.threadID, by.Member.Name)); t.memberID != by.Member.ID {
			err = cmp.Or(err, notify(tx, pageID, t.threadID, "", t.memberID, reason, by.Member.ID))
		}
	}
	return err
}

func foundColumns(f *found) []any { return []any{&f.threadID, &f.memberID, &f.body} }

type found struct{ threadID, memberID, body string }

func find(ctx context.Context, q store.Querier, pageID, id string) (found, error) {
	return store.One(ctx, q, noComment(id), foundColumns, `SELECT thread_id, member_id, body FROM comments WHERE page_id = ? AND id = ?`, pageID, id)
}

func findOwn(ctx context.Context, q store.Querier, caller workspace.Caller, pageID, id string) (found, error) {
	own, err := find(ctx, q, pageID, id)
	if err == nil && !caller.MayReword(own.memberID) {
		return found{}, fault.New(fault.Forbidden, "only its author can edit a comment")
	}
	return own, err
}
