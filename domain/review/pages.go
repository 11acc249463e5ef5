package review

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"stet/domain/comment"
	"stet/domain/fault"
	"stet/domain/live"
	"stet/domain/store"
	"stet/domain/workspace"
)

// Make carries out a whole-page change. If it refuses one without pages below, it has written nothing.
func (c PageChange) Make(ctx context.Context, tx *store.Tx, caller workspace.Caller, by live.Author) error {
	if err := c.Apply(ctx, tx, caller); err != nil || c.Action != workspace.Create {
		return err
	}
	for _, file := range c.Files {
		if err := file.Save(tx, caller); err != nil {
			return err
		}
	}
	// With the rights of the author, who may see less than the reviewer does.
	if err := workspace.CopyAttachments(tx, caller.Workspace.ID, by.MemberID, c.PageID, c.Copies); err != nil {
		return err
	}
	for _, below := range c.Below {
		if err := below.Make(ctx, tx, caller, by); err != nil {
			return err
		}
	}
	if by.Origin == live.Agent {
		caller.Agent.Name = string(live.Agent) // whoever accepts the page does not vouch for the names on its comments
	}
	if c.Encoded == nil {
		c.Encoded = c.Content.JSON()
	}
	return cmp.Or(
		live.Create(tx, c.PageID, c.Encoded, by), comment.TellMentioned(tx, c.PageID, c.Content, by), comment.Load(ctx, tx, caller, c.PageID, c.Content, 1, c.Threads))
}

// acceptPages settles whole-page changes inside the transaction, where each sees the tree as the one before left it.
func (s *Service) acceptPages(ctx context.Context, tx *live.Tx, caller workspace.Caller, shadow *Shadow, changes []*Change,
	resolutions map[string]Resolution,
) error {
	for _, c := range changes {
		resolution, resolved := resolutions[c.ID]
		if err := resolution.check(); resolved && (err != nil || resolution.Choice == Edit) {
			return fault.New(fault.InvalidRequest, `change %s is to a whole page; its choice must be "keep" or "take"`, c.ID)
		}
		var err error
		switch {
		case resolution.Choice == Keep:
			c.settle(Rejected, "", caller)
			continue
		case c.Page.Action == workspace.Create:
			_, err = s.NewContent(ctx, c)
		case resolution.Choice == Take:
			err = s.rebasePage(ctx, caller, c.Page)
		case c.Page.Action == workspace.Delete:
			err = s.checkUnedited(ctx, tx, c.Page.Seen)
		}
		refused := err
		tx.Store(func(sql *store.Tx) error {
			if refused == nil && c.Page.Action == workspace.Delete {
				refused = checkNoneAdded(ctx, sql, caller, c.PageID, c.Page.Seen)
			}
			if refused == nil {
				refused = c.Page.Make(ctx, sql, caller, shadow.Run.author())
			}
			reason, failure := asConflict(refused)
			status := Accepted
			if reason != "" {
				// The conflict shows what the move would lay open now, so accepting it again is a choice.
				status, failure = InConflict, c.Page.NoteExposure(ctx, sql, caller)
			}
			c.settle(status, reason, caller)
			return failure
		})
	}
	return nil
}

// asConflict tells a refusal, which holds back only its own change, from a failure of the server.
func asConflict(err error) (reason string, failure error) {
	if refusal, ok := errors.AsType[*fault.Error](err); ok {
		return refusal.Message, nil
	}
	return "", err
}

// rebasePage makes a change start from the page as it is now, so that it wins and can be undone to that.
func (s *Service) rebasePage(ctx context.Context, caller workspace.Caller, change *PageChange) error {
	page, err := s.workspace.Page(ctx, caller, change.PageID)
	if change.OldTitle, change.OldParentID = page.Title, page.ParentID; err == nil && change.Action == workspace.Delete {
		change.Seen, err = s.See(ctx, caller, page.ID, func(*live.State) error { return nil })
	}
	return err
}

// See shows visit a page and each page under it, and returns their versions.
func (s *Service) See(ctx context.Context, caller workspace.Caller, pageID string, visit func(*live.State) error) (map[string]int, error) {
	ids, err := workspace.Subtree(ctx, s.db, caller, pageID)
	if err != nil {
		return nil, err
	}
	seen := map[string]int{}
	for _, id := range ids {
		head, err := s.live.Head(ctx, id)
		if err == nil {
			err = visit(head)
		}
		if err != nil {
			return nil, err
		}
		seen[id] = head.Version
	}
	return seen, nil
}

// checkUnedited refuses to delete pages that no longer read as they did when they were seen, but for what this decision itself changes.
func (s *Service) checkUnedited(ctx context.Context, tx *live.Tx, seen map[string]int) error {
	for id, version := range seen {
		then, err := s.live.At(ctx, id, version)
		if err != nil {
			return err
		}
		if !then.Equal(tx.Head(id).Page) && !then.Equal(tx.Found(id).Page) {
			return fault.New(fault.StaleVersion, "the page, or one under it, was edited in the meantime")
		}
	}
	return nil
}

// checkNoneAdded refuses to delete a page under which others have been put since it was seen.
func checkNoneAdded(ctx context.Context, tx *store.Tx, caller workspace.Caller, pageID string, seen map[string]int) error {
	ids, err := workspace.Subtree(ctx, tx, caller, pageID)
	if err == nil && slices.ContainsFunc(ids, func(id string) bool { return seen[id] == 0 }) {
		return fault.New(fault.StaleVersion, "other pages were put under the page in the meantime")
	}
	return err
}
