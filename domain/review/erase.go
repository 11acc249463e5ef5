package review

import (
	"context"
	"slices"

	"stet/domain/store"
	"stet/domain/workspace"
)

// DrewOn reports whether any page that the run was about, or read, passes a test.
func (r *Run) DrewOn(passes func(pageID string) bool) bool {
	return passes(r.PageID) || slices.ContainsFunc(r.Extras.Drawn, passes)
}

// NoteErased takes from a run the words that it quoted, and puts it out of everyone's sight for good:
// once a page is gone, nothing tells who could see it.
func (r *Run) NoteErased(tx *store.Tx) error {
	r.Extras.Selected, r.Extras.Erased = "", true
	return r.SaveExtras(tx)
}

// SaveExtras stores that part of a run alone.
func (r *Run) SaveExtras(tx *store.Tx) error {
	return tx.Exec(`UPDATE runs SET extras = ? WHERE id = ?`, store.JSON(r.Extras), r.ID)
}

// RunsOn returns the runs of all members that drew on some pages, with only their ids and extras.
func RunsOn(ctx context.Context, tx *store.Tx, caller workspace.Caller, isAmong func(pageID string) bool) ([]Run, error) {
	runs, err := store.All(ctx, tx, func(r *Run) []any { return []any{&r.ID, &r.PageID, store.JSON(&r.Extras)} },
		`SELECT id, page_id, extras FROM runs WHERE workspace_id = ?`, caller.Workspace.ID)
	return slices.DeleteFunc(runs, func(r Run) bool { return !r.DrewOn(isAmong) }), err
}
