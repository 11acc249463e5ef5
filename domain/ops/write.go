package ops

import (
	"cmp"

	"stet/domain/diff"
	"stet/domain/doc"
	"stet/domain/draft"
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
	RequiresReview bool             `json:"requires_review"`
	DryRun         bool             `json:"dry_run,omitzero"`
	ShadowID       string           `json:"shadow_id,omitzero"`
	RunID          string           `json:"run_id,omitzero"`
	ReviewURL      string           `json:"review_url,omitzero"`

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
	page        *review.PageChange
}

// write works out a write in one way, and then drops, stages or applies it.
func (c *call) write(act action) (*Result, error) {
	switch {
	case c.shared.DryRun:
		return c.try(act)
	case c.caller.IsAgent():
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
	_, err := c.review.Write(c.ctx, c.caller, c.target(), c.op.Name, func(stage *review.Stage) (err error) {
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
	result := c.result(out, changes)
	if shadow := c.stage.Shadow; c.stage.HasShadow() {
		result.RequiresReview = len(shadow.Undecided()) > 0 || len(changes) == 0 && shadow.IsOpen()
		result.ShadowID, result.RunID, result.ReviewURL = shadow.ID, shadow.Run.ID, c.reviewURL(shadow.ID)
	}
	return result, nil
}

func (c *call) apply(act action) (_ *Result, err error) {
	if c.stage, err = c.review.Open(c.ctx, c.caller, c.target()); err != nil {
		return nil, err
	}
	var held []string
	if id := c.shared.DocumentID; id != "" {
		held = []string{id}
	}
	var out outcome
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
		}
		tx.Store(func(sql *store.Tx) error { return workspace.Audit(sql, c.caller, deed) })
		return err
	})
	if err != nil {
		return nil, err
	}
	result := c.result(out, c.describe(out))
	for _, change := range result.Changes {
		change.Status = review.Accepted
	}
	if out.page != nil {
		c.live.Notify(c.caller.Workspace.ID)
		result.Version = max(result.Version, 1)
	}
	return result, nil
}

func (c *call) describe(out outcome) []*review.Change {
	if out.page != nil {
		return []*review.Change{review.DescribePage(*out.page)}
	}
	return review.Describe(c.shared.DocumentID, out.pair, out.differences)
}

func (c *call) result(out outcome, changes []*review.Change) *Result {
	result := &Result{DocumentID: c.shared.DocumentID, Title: c.title(), Version: c.version(), Changes: changes, pair: out.pair}
	if page := out.page; page != nil {
		if result.DocumentID, result.Title = page.PageID, page.Title; page.Action == workspace.Create {
			result.Version = 0
		}
	}
	return result
}

// work computes a write's outcome, and checks that the caller may have it.
func (c *call) work(act action) (outcome, error) {
	limits := newLimits(c)
	if act.page != nil {
		return c.workOnPage(act, limits)
	}
	now, err := c.stage.Page(c.ctx)
	if err != nil {
		return outcome{}, err
	}
	base := now
	if version := c.shared.BaseVersion; version != 0 && version != c.version() && c.stage.Head != nil {
		if base, err = c.stage.PageAt(c.ctx, version); err != nil {
			return outcome{}, err
		}
	}
	e := &editing{call: c, Draft: draft.New(base, store.NewID), limits: limits}
	if err := act.edit(e); err != nil {
		return outcome{}, err
	}
	next := e.Page()
	if base != now {
		if next, err = c.mergeStale(diff.Compare(base, next), e.Moved, now); err != nil {
			return outcome{}, err
		}
	}
	out := outcome{pair: diff.Compare(now, next), moved: e.Moved}
	out.differences = out.pair.Changes(e.Moved...)
	return out, cmp.Or(checkSchema(out, next), limits.check(out.pair, out.differences))
}

// checkSchema looks only at what changed, so that it costs no more on a long page.
func checkSchema(out outcome, next *doc.Node) error {
	if next.Size() > doc.MaxSize {
		return next.Check()
	}
	for _, d := range out.differences {
		if b := out.pair.After.Find(d.BlockID); b != nil {
			if err := b.Node().CheckAt(b.Depth()); err != nil {
				return err
			}
		}
	}
	return nil
}

func (c *call) mergeStale(edit diff.Pair, moved []string, now *doc.Node) (*doc.Node, error) {
	page, changes := doc.NewOutline(now), edit.Changes(moved...)
	for i, conflict := range edit.Merge(page, changes, nil) {
		if conflict != "" {
			return nil, fault.New(fault.StaleVersion, "block %s has changed since version %d; read version %d and try again",
				changes[i].BlockID, c.shared.BaseVersion, c.version())
		}
	}
	return page.Page(), nil
}

func (c *call) workOnPage(act action, limits limits) (outcome, error) {
	if limits.scope != nil {
		return outcome{}, fault.New(fault.OutOfScope, "%s concerns a whole page, and this run is limited to certain blocks", c.op.Name)
	}
	if c.shared.DocumentID != "" && c.stage.NewPage() != nil {
		return outcome{}, fault.New(fault.InvalidRequest, "the page is only proposed so far; %s must wait until it is accepted", c.op.Name)
	}
	change, err := act.page(c)
	if err != nil {
		return outcome{}, err
	}
	if parent := c.stage.NewPage(); parent != nil {
		change.ParentName = parent.Title
		return outcome{page: &change}, nil
	}
	if _, err = change.Check(c.ctx, c.db, c.caller); err == nil && change.ParentID != "" {
		var parent workspace.Page
		parent, err = c.workspace.Page(c.ctx, c.caller, change.ParentID)
		change.ParentName = parent.Name()
	}
	return outcome{page: &change}, err
}
