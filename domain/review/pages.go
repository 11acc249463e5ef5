package review

import (
	"context"

	"stet/domain/fault"
	"stet/domain/live"
	"stet/domain/store"
	"stet/domain/workspace"
)

// Make carries out a whole-page change. If it refuses, it has written nothing.
func (c PageChange) Make(ctx context.Context, tx *store.Tx, caller workspace.Caller, by live.Author) error {
	if err := c.Apply(ctx, tx, caller); err != nil || c.Action != workspace.Create {
		return err
	}
	return live.Create(tx, c.PageID, c.Content, by)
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
			err = s.rebasePage(ctx, tx, caller, c.Page)
		case c.Page.Action == workspace.Delete:
			err = s.checkUnedited(ctx, c.Page.PageID, c.Page.Version)
		}
		refused := err
		if err != nil && fault.From(err) == nil {
			return err
		}
		tx.Store(func(sql *store.Tx) error {
			if refused == nil {
				refused = c.Page.Make(ctx, sql, caller, shadow.Run.author())
			}
			if refusal := fault.From(refused); refusal != nil {
				c.settle(InConflict, refusal.Message, caller)
				return nil
			}
			c.settle(Accepted, "", caller)
			return refused
		})
	}
	return nil
}

// rebasePage makes a change start from the page as it is now, so that it wins and can be undone to that.
func (s *Service) rebasePage(ctx context.Context, tx *live.Tx, caller workspace.Caller, change *PageChange) error {
	page, err := s.workspace.Page(ctx, caller, change.PageID)
	if err == nil {
		change.OldTitle, change.OldParentID, change.Version = page.Title, page.ParentID, tx.Head(page.ID).Version
	}
	return err
}

var errPageEdited = fault.New(fault.StaleVersion, "the page was edited in the meantime")

func (s *Service) checkUnedited(ctx context.Context, pageID string, version int) error {
	head, err := s.live.Head(ctx, pageID)
	if err != nil {
		return err
	}
	then, err := s.live.At(ctx, pageID, version)
	if err == nil && !then.Equal(head.Page) {
		return errPageEdited
	}
	return err
}
