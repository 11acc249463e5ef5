package ops

import (
	"cmp"

	"stet/domain/diff"
	"stet/domain/fault"
	"stet/domain/live"
	"stet/domain/review"
	"stet/domain/store"
	"stet/domain/workspace"
)

// Result is what every write returns.
type Result struct {
	DocumentID     string           `json:"document_id"`
	Title          string           `json:"title"`
	Version        int              `json:"version"`
	Changes        []*review.Change `json:"changes"`
	Conflicts      []*review.Change `json:"conflicts,omitempty"` // what skip_conflicts left out
	RequiresReview bool             `json:"requires_review"`
	DryRun         bool             `json:"dry_run,omitzero"`
	ShadowID       string           `json:"shadow_id,omitzero"`
	RunID          string           `json:"run_id,omitzero"`
	CommentID      string           `json:"comment_id,omitzero"` // of a suggestion's thread
	ReviewURL      string           `json:"review_url,omitzero"`
	// Warning tells of a move that lets more people see a page.
	Warning string `json:"warning,omitzero"`

	pair diff.Pair
}

// Comparison shows a dry run of an edit for reading.
func (r *Result) Comparison() review.Comparison {
	return review.NewComparison(r.DocumentID, r.Version, r.pair)
}

// outcome is what a write would do: an edit of blocks, or a change to a whole page.
type outcome struct {
	pair        diff.Pair
	differences []diff.Change
	moved       []string
	conflicts   []*review.Change
	page        *review.PageChange
}

// write works out a write in one way, and then drops, stages or applies it.
func (c *call) write(act action) (any, error) {
	switch {
	case act.direct != nil:
		return act.direct(c)
	case c.shared.DryRun:
		return c.try(act)
	case c.caller.IsAgent() || c.op.forCommenters:
		return c.stageForReview(act)
	}
	return c.apply(act)
}

func (c *call) try(act action) (_ *Result, err error) {
	if c.stage, err = c.review.Open(c.ctx, c.caller, c.target()); err != nil {
		return nil, err
	}
	out, err := c.work(act)
	if err != nil {
		return nil, err
	}
	result := c.result(out, c.describe(out))
	result.DryRun = true
	return result, nil
}

func (c *call) stageForReview(act action) (*Result, error) {
	var out outcome
	var changes []*review.Change
	target := c.target()
	target.Also = func(sql *store.Tx) (err error) {
		if c.thread != nil {
			err = c.thread.Save(c.ctx, sql)
		}
		return cmp.Or(err, c.keep(sql, c.staged(out, changes)))
	}
	_, err := c.review.Write(c.ctx, c.caller, target, c.op.Name, func(stage *review.Stage) (err error) {
		c.stage, changes = stage, nil
		switch out, err = c.work(act); {
		case err != nil:
		case out.page != nil:
			changes = []*review.Change{stage.ProposePage(*out.page)}
		case len(out.differences) > 0:
			changes, err = stage.Propose(out.pair, out.moved)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	if c.thread != nil {
		c.thread.Announce()
	}
	return c.staged(out, changes), nil
}

func (c *call) staged(out outcome, changes []*review.Change) *Result {
	result := c.result(out, changes)
	if c.thread != nil {
		result.CommentID = c.thread.ID
	}
	if shadow := c.stage.Shadow; c.stage.HasShadow() {
		result.RequiresReview = len(shadow.Undecided()) > 0 || len(changes) == 0 && shadow.IsOpen()
		result.ShadowID, result.RunID, result.ReviewURL = shadow.ID, shadow.Run.PublicID(), c.reviewURL(shadow.ID)
	}
	return result
}

func (c *call) apply(act action) (result *Result, err error) {
	err = c.db.Retry(c.ctx, func() error {
		result, err = c.tryToApply(act)
		return err
	})
	return result, err
}

func (c *call) tryToApply(act action) (_ *Result, err error) {
	if c.stage, err = c.review.Open(c.ctx, c.caller, c.target()); err != nil {
		return nil, err
	}
	if c.shared.ShadowID != "" {
		return nil, fault.New(fault.InvalidRequest, "only suggest_edit adds to a suggestion; leave out shadow_id")
	}
	var held []string
	if id := c.shared.DocumentID; id != "" {
		held = []string{id}
	}
	var out outcome
	var result *Result
	by := live.Author{Origin: live.Human, Action: c.op.Name, MemberID: c.caller.Member.ID}
	err = c.live.Edit(c.ctx, held, func(tx *live.Tx) error {
		if len(held) > 0 {
			c.stage.Head = tx.Head(held[0])
		}
		if out, err = c.work(act); err != nil {
			return err
		}
		deed := workspace.Deed{Operation: c.op.Name, PageID: c.shared.DocumentID, Outcome: "done"}
		if out.page != nil {
			deed.PageID = out.page.PageID
			tx.Store(func(sql *store.Tx) error { return out.page.Make(c.ctx, sql, c.caller, by) })
		} else {
			_, err = tx.Commit(held[0], out.pair.After.Page(), by)
			c.stage.Head = tx.Head(held[0])
			c.loadThreads(tx)
		}
		tx.Store(func(sql *store.Tx) error { return workspace.Audit(sql, c.caller, deed) })
		result = c.applied(out)
		tx.Store(func(sql *store.Tx) error { return c.keep(sql, result) })
		return err
	})
	if err != nil {
		return nil, err
	}
	if out.page != nil {
		c.live.Notify(c.caller.Workspace.ID)
	}
	return result, nil
}

func (c *call) applied(out outcome) *Result {
	result := c.result(out, c.describe(out))
	for _, change := range result.Changes {
		change.Status = review.Accepted
	}
	result.Version = max(result.Version, 1)
	return result
}

func (c *call) describe(out outcome) []*review.Change {
	if out.page != nil {
		return []*review.Change{review.DescribePage(*out.page)}
	}
	return review.Describe(c.shared.DocumentID, out.pair, out.differences)
}

func (c *call) result(out outcome, changes []*review.Change) *Result {
	result := &Result{DocumentID: c.shared.DocumentID, Title: c.title(), Version: c.version(), Changes: changes, Conflicts: out.conflicts, pair: out.pair}
	if page := out.page; page != nil {
		if result.DocumentID, result.Title = page.PageID, page.Title; page.Action == workspace.Create {
			result.Version = 0
		}
		if page.Publishes {
			result.Warning = "this move lets a public link show the page or some under it, so anyone with that link can read them"
		} else if page.LiftsRestriction {
			result.Warning = "this move takes the page out of a restricted page, so more members can see it; set_access restricts it again"
		}
	}
	return result
}
