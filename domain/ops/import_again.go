package ops

import (
	"context"
	"slices"

	"stet/domain/diff"
	"stet/domain/doc"
	"stet/domain/draft"
	"stet/domain/fault"
	"stet/domain/review"
	"stet/domain/store"
	"stet/domain/workspace"
)

// Merged says what became of a merge.
type Merged struct {
	Version  int // of the commit; 0 if nothing changed, or it is only staged
	Held     int // changes that were left out, as people had edited there
	ShadowID string
}

// Merge makes in a page the changes between two readings of its file, except where people have edited since.
// For an agent that takes the switch of markdown_edit too. also runs in the transaction.
func (i *Importing) Merge(ctx context.Context, pageID string, before, after *doc.Node, also func(*store.Tx, Merged) error) (merged Merged, err error) {
	if err := checkSwitch(i.caller, markdownEdit.Name); err != nil {
		return merged, err
	}
	c := i.call(ctx, pageID)
	c.remember = func(tx *store.Tx, reply any) error {
		result := reply.(*Result) // as for every edit
		if merged.ShadowID = result.ShadowID; len(result.Changes) > 0 && !i.caller.IsAgent() {
			merged.Version = result.Version
		}
		return also(tx, merged)
	}
	err = i.write(c, merging(before, after, &merged.Held))
	return merged, err
}

// Revert takes back the commit of a Merge, except where people have edited since. If they have, it says so afterwards.
func (i *Importing) Revert(ctx context.Context, pageID string, version int) error {
	before, err := i.executor.live.At(ctx, pageID, version-1)
	if err != nil {
		return err
	}
	after, err := i.executor.live.At(ctx, pageID, version)
	if err != nil {
		return err
	}
	held := 0
	if err = i.write(i.call(ctx, pageID), merging(after, before, &held)); err == nil && held > 0 {
		return fault.New(fault.StaleVersion, "what the import changed was edited again, so that text stays")
	}
	return err
}

func merging(before, after *doc.Node, held *int) action {
	return action{edit: func(e *editing) error {
		pair := draft.WithTwins(diff.Compare(before, after), e.Outline)
		*held = len(slices.DeleteFunc(pair.Merge(e.Outline, pair.Changes(), nil), func(c diff.Conflict) bool { return c == "" }))
		return nil
	}}
}

// Rename gives a page another title. For an agent that takes the switch of rename_document too.
func (i *Importing) Rename(ctx context.Context, pageID, title string) error {
	if err := checkSwitch(i.caller, renameDocument.Name); err != nil {
		return err
	}
	return i.write(i.call(ctx, pageID), action{page: func(c *call) (review.PageChange, error) {
		change := c.change(workspace.Rename)
		change.Title = title
		return change, nil
	}})
}

func (i *Importing) call(ctx context.Context, pageID string) *call {
	c := &call{Executor: i.executor, ctx: ctx, caller: i.caller, op: importDocument}
	if c.shared.DocumentID = pageID; i.caller.IsAgent() {
		c.run, c.shared.ShadowID, c.shared.More = i.run, i.ShadowID, true
	}
	return c
}

func (i *Importing) write(c *call, act action) error {
	reply, err := c.write(act)
	if result, _ := reply.(*Result); err == nil && result.ShadowID != "" {
		i.ShadowID = result.ShadowID
	}
	return err
}
