package ops

import (
	"cmp"
	"context"

	"stet/domain/fault"
	"stet/domain/live"
	"stet/domain/review"
	"stet/domain/store"
	"stet/domain/workspace"
)

// Importing is import_document for many pages that have been read already. A person's
// apply at once, and an agent's all join one shadow. Its calls must not overlap.
type Importing struct {
	ShadowID string

	executor *Executor
	caller   workspace.Caller
	run      *review.Run
	staged   map[string]*review.PageChange // the pages that only the shadow has
}

// Arrival is a page to make, with rows of the caller's that land with it. shadowID is empty for a person.
type Arrival struct {
	review.PageChange
	Also func(tx *store.Tx, shadowID string) error
}

// Import checks the switch and the permission.
func (e *Executor) Import(caller workspace.Caller) (*Importing, error) {
	if err := importDocument.checkAllowed(caller); err != nil {
		e.workspace.AuditLater(caller, workspace.Deed{Operation: importDocument.Name}, err)
		return nil, err
	}
	return &Importing{executor: e, caller: caller, run: review.NewRun(caller), staged: map[string]*review.PageChange{}}, nil
}

// Tell sets what a reviewer is told that the agent set out to do.
func (i *Importing) Tell(request string) { i.run.Request = request }

// Continue adds to an open shadow of the agent's, and not to a new one.
func (i *Importing) Continue(shadow *review.Shadow) {
	i.ShadowID = shadow.ID
	for _, c := range shadow.Undecided() {
		if c.Page != nil && c.Page.Action == workspace.Create {
			i.staged[c.PageID] = c.Page
		}
	}
}

// IsStaged reports whether a page awaits review.
func (i *Importing) IsStaged(pageID string) bool {
	return i.staged[pageID] != nil
}

// Create makes pages in one transaction, in their order. One that is refused holds back only itself.
func (i *Importing) Create(ctx context.Context, pages []Arrival) (refusals []*fault.Error, err error) {
	if i.caller.IsAgent() {
		return i.stage(ctx, pages)
	}
	refusals = make([]*fault.Error, len(pages))
	by := live.Author{Origin: live.Human, Action: importDocument.Name, MemberID: i.caller.Member.ID}
	return refusals, i.executor.db.Write(ctx, func(tx *store.Tx) error {
		for at, page := range pages {
			err := page.Make(ctx, tx, i.caller, by)
			if refusals[at] = fault.From(err); refusals[at] != nil {
				continue
			}
			if err == nil {
				err = workspace.Audit(tx, i.caller, workspace.Deed{Operation: by.Action, PageID: page.PageID, Outcome: "done"})
			}
			if err == nil {
				err = page.Also(tx, "")
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
}

func (i *Importing) stage(ctx context.Context, pages []Arrival) ([]*fault.Error, error) {
	refusals := make([]*fault.Error, len(pages))
	var taken []Arrival
	for at, page := range pages {
		err := cmp.Or(checkUnlocked(i.caller, page.Content), i.executor.place(ctx, i.caller, &page.PageChange, i.staged[page.ParentID]))
		if refusals[at] = fault.From(err); err == nil {
			place := page.PageChange
			place.Content, place.Encoded, place.Files = nil, nil, nil
			taken, i.staged[page.PageID] = append(taken, page), &place
		} else if refusals[at] == nil {
			return nil, err
		}
	}
	if len(taken) == 0 {
		return refusals, nil
	}
	var shadowID string
	target := review.Target{ShadowID: i.ShadowID, Run: i.run, More: true, Also: func(tx *store.Tx) error {
		for _, page := range taken {
			if err := page.Also(tx, shadowID); err != nil {
				return err
			}
		}
		return nil
	}}
	_, err := i.executor.review.Write(ctx, i.caller, target, importDocument.Name, func(stage *review.Stage) error {
		for _, page := range taken {
			stage.ProposePage(page.PageChange)
		}
		shadowID = stage.Shadow.ID
		return nil
	})
	if err == nil {
		i.ShadowID = shadowID
	}
	return refusals, err
}

// Finish hands an agent's shadow over for review.
func (i *Importing) Finish(ctx context.Context) (err error) {
	if i.ShadowID != "" {
		_, err = i.executor.review.Complete(ctx, i.caller, i.ShadowID)
	}
	return err
}
