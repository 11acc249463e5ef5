package ops

import (
	"cmp"
	"context"

	"stet/domain/diff"
	"stet/domain/doc"
	"stet/domain/draft"
	"stet/domain/fault"
	"stet/domain/review"
	"stet/domain/store"
	"stet/domain/workspace"
)

// work computes a write's outcome, and checks that the caller may have it.
func (c *call) work(act action) (outcome, error) {
	if c.run != nil && c.run.Mode != review.ModeAuto && c.stage.Shadow.Run.Mode == review.ModeAuto {
		return outcome{}, fault.New(fault.Forbidden, "that shadow's changes apply without review, and this run's may not; leave out shadow_id")
	}
	if err := c.checkBase(); err != nil {
		return outcome{}, err
	}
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
	e := &editing{call: c, Draft: draft.New(base, store.NewID), limits: limits, base: base, now: now}
	if err := act.edit(e); err != nil {
		return outcome{}, err
	}
	out := outcome{pair: diff.CompareEdited(e.base, e.Settle()), moved: e.Moved}
	if e.base != now {
		if err = c.mergeStale(&out, e); err != nil {
			return outcome{}, err
		}
	}
	out.differences = out.pair.Changes(e.Moved...)
	return out, cmp.Or(checkSchema(out), limits.check(out.pair, out.differences))
}

// checkSchema looks only at what changed, so that it costs no more on a long page.
func checkSchema(out outcome) error {
	if next := out.pair.After.Page(); next.Size() > doc.MaxSize {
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

func (c *call) mergeStale(out *outcome, e *editing) error {
	page := doc.NewOutline(e.now)
	if e.isWholeText {
		out.pair = draft.WithTwins(out.pair, page)
	}
	changes := out.pair.Changes(out.moved...)
	var skipped []diff.Change
	for i, conflict := range out.pair.Merge(page, changes, nil) {
		if conflict == "" {
			continue
		}
		if !e.skipConflicts {
			return fault.New(fault.StaleVersion, "block %s has changed since version %d; read version %d and try again",
				changes[i].BlockID, c.shared.BaseVersion, c.version())
		}
		skipped = append(skipped, changes[i])
	}
	for _, change := range review.Describe(c.shared.DocumentID, out.pair, skipped) {
		change.Status = review.InConflict
		out.conflicts = append(out.conflicts, change)
	}
	out.pair = diff.CompareEdited(e.now, page.Settle())
	return nil
}

// workOnProposed amends or withdraws a page that only the shadow has.
func (c *call) workOnProposed(act action) (_ outcome, err error) {
	amended := *c.stage.NewPage()
	switch c.op.Name {
	case "delete_document":
		amended.Action = workspace.Delete
	case "rename_document":
		var renamed review.PageChange
		if renamed, err = act.page(c); err == nil {
			amended.Title = renamed.Title
			amended.Content, err = c.stage.Page(c.ctx)
		}
	default:
		err = fault.New(fault.InvalidRequest, "the page is only proposed so far; %s must wait until it is accepted", c.op.Name)
	}
	return outcome{page: &amended}, err
}

func (c *call) workOnPage(act action, limits limits) (outcome, error) {
	if limits.scope != nil {
		return outcome{}, fault.New(fault.OutOfScope, "%s concerns a whole page, and this run is limited to certain blocks", c.op.Name)
	}
	if c.shared.DocumentID != "" && c.stage.NewPage() != nil {
		return c.workOnProposed(act)
	}
	change, err := act.page(c)
	if err != nil {
		return outcome{}, err
	}
	return outcome{page: &change}, c.place(c.ctx, c.caller, &change, c.stage.NewPage())
}

// place checks that a change fits the tree, and names the page's parent. proposed is that parent, if only a shadow has it.
func (e *Executor) place(ctx context.Context, caller workspace.Caller, change, proposed *review.PageChange) error {
	if proposed != nil {
		change.PutUnder(proposed)
		return nil
	}
	if _, err := change.Check(ctx, e.db, caller); err != nil || change.ParentID == "" {
		return err
	}
	parent, err := e.workspace.Page(ctx, caller, change.ParentID)
	change.ParentName = parent.Name()
	return err
}
