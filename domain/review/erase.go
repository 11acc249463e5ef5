package review

import (
	"context"

	"stet/domain/store"
	"stet/domain/workspace"
)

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
func RunsOn(ctx context.Context, tx *store.Tx, caller workspace.Caller, pageIDs []string) ([]Run, error) {
	return store.All(ctx, tx, func(r *Run) []any { return []any{&r.ID, store.JSON(&r.Extras)} }, `
		SELECT id, extras FROM runs WHERE workspace_id = ? AND EXISTS (
			SELECT 1 FROM (`+sources+`) drawn WHERE drawn.page_id IN (SELECT value FROM json_each(?)))`, caller.Workspace.ID, store.JSON(pageIDs))
}
