package review

import (
	"cmp"
	"context"

	"stet/domain/diff"
	"stet/domain/doc"
	"stet/domain/draft"
	"stet/domain/fault"
	"stet/domain/live"
	"stet/domain/store"
	"stet/domain/workspace"
)

// Choice is how a person settles a change that they have looked at.
type Choice string

// The choices.
const (
	Keep Choice = "keep" // the page as it is
	Take Choice = "take" // the proposal, in place of what people wrote
	Edit Choice = "edit" // the person's own wording
)

// Resolution settles a conflict, or edits a proposal while accepting it.
type Resolution struct {
	Choice  Choice `json:"choice"`
	Content string `json:"content"` // Markdown, for Edit
	// Version is the page that the person saw. If the block has changed since, the change stays in conflict.
	Version int `json:"version"`
}

func (r Resolution) check() error {
	if r.Choice != Keep && r.Choice != Take && r.Choice != Edit {
		return fault.New(fault.InvalidRequest, `choice must be "keep", "take" or "edit"`)
	}
	return nil
}

func (s *Service) resolve(ctx context.Context, tx *live.Tx, caller workspace.Caller, shadow *Shadow, c *Change, r Resolution) error {
	if err := r.check(); err != nil {
		return err
	}
	if r.Choice == Keep {
		c.settle(Rejected, "", caller)
		return nil
	}
	stored, err := s.live.Head(ctx, c.PageID)
	if err != nil {
		return err
	}
	seen, err := s.live.At(ctx, c.PageID, cmp.Or(r.Version, stored.Version))
	if err != nil {
		return err
	}
	if pages := diff.Compare(seen, stored.Page); !sameBlock(pages.Before.Find(c.BlockID), pages.After.Find(c.BlockID)) {
		c.settle(InConflict, "the block was edited again while the conflict was being resolved", caller)
		return nil
	}
	if r.Choice == Edit && c.Kind == diff.Delete {
		c.settle(Rejected, "", caller)
	} else if err := s.take(ctx, tx, caller, shadow, c); err != nil {
		return err
	}
	if r.Choice != Edit || c.Undecided() {
		return nil
	}
	// The wording is the person's own commit, so undoing the run treats it as theirs.
	page := draft.New(tx.Head(c.PageID).Page, store.NewID)
	block := page.Find(c.BlockID)
	if block == nil {
		return fault.New(fault.BlockNotFound, "the block is no longer on the page; accept or reject the change")
	}
	if err := page.Rewrite(block, r.Content); err != nil {
		return err
	}
	_, err = tx.Commit(c.PageID, page.Page(), live.Author{Origin: live.Human, Action: "resolve", MemberID: caller.Member.ID})
	return err
}

func sameBlock(a, b *doc.Block) bool {
	return a == nil && b == nil || a != nil && b != nil && a.Node().Equal(b.Node())
}

// take accepts a change. If it conflicts, the page as it is now stands in for
// what the agent read, so that the proposal wins.
func (s *Service) take(ctx context.Context, tx *live.Tx, caller workspace.Caller, shadow *Shadow, c *Change) error {
	if err := s.acceptBlocks(ctx, tx, caller, shadow, []*Change{c}); err != nil || c.Status == Accepted {
		return err
	}
	pair, err := s.pairOf(ctx, shadow, c)
	if err != nil {
		return err
	}
	now, forced := tx.Head(c.PageID).Page, c.inPair()
	page := doc.NewOutline(now)
	if pair.Before = doc.NewOutline(now); page.Find(c.BlockID) == nil {
		forced.Kind = diff.Insert
	}
	if pair.Merge(page, []diff.Change{forced}, shadow.notMade(c.proposalID))[0] != "" {
		return nil
	}
	c.settle(Accepted, "", caller)
	c.Kind = forced.Kind
	c.version, err = tx.Commit(c.PageID, page.Page(), shadow.Run.author())
	return err
}
