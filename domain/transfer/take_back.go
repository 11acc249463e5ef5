package transfer

import (
	"context"
	"slices"

	"stet/domain/fault"
	"stet/domain/review"
	"stet/domain/store"
	"stet/domain/workspace"
)

// TakeBack moves the pages that an import made to the trash, and reverts what it merged into others.
// A page that people have worked on since stays, with the pages above it, and the report says so.
func (s *Service) TakeBack(ctx context.Context, caller workspace.Caller, id string) (Report, error) {
	if err := caller.CheckDecide(); err != nil {
		return Report{}, err
	}
	found, err := s.find(ctx, caller, id)
	if err != nil || found.Status == TakenBack || found.Status == Cancelled {
		return s.report(ctx, caller, id)
	}
	if found.Status == Running {
		return Report{}, fault.New(fault.InvalidRequest, "the import is still running; cancel it instead")
	}
	// Half of it is no good to anyone, so a browser that goes away does not stop it.
	if ctx = context.WithoutCancel(ctx); found.ShadowID != "" {
		err = s.reverseRun(ctx, caller, found)
	} else {
		err = s.reverse(ctx, caller, id)
	}
	if err == nil {
		err = s.DB.Write(ctx, func(tx *store.Tx) error {
			if err := tx.Exec(`UPDATE imports SET status = ? WHERE id = ?`, TakenBack, id); err != nil {
				return err
			}
			return workspace.Audit(tx, caller, workspace.Deed{Operation: "take_back_import", Outcome: "done"})
		})
	}
	if s.Live.Notify(caller.Workspace.ID); err != nil {
		return Report{}, err
	}
	return s.report(ctx, caller, id)
}

// reverseRun takes back an agent's import as any run of its: what waits is rejected, and what was accepted is undone.
func (s *Service) reverseRun(ctx context.Context, caller workspace.Caller, of Import) error {
	shadow, err := s.Review.Shadow(ctx, caller, of.ShadowID)
	if err == nil && shadow.IsOpen() {
		_, err = s.Review.Reject(ctx, caller, shadow.ID, review.Verdict{})
	}
	if err != nil {
		return err
	}
	outcome, err := s.Review.Undo(ctx, caller, shadow.Run.ID, review.Turn{})
	if err != nil {
		return err
	}
	var kept []Note
	for _, conflict := range outcome.Conflicts {
		kept = append(kept, Note{Kind: Kept, File: conflict.PageName, PageID: conflict.PageID, Cause: conflict.Reason})
	}
	return s.DB.Write(ctx, func(tx *store.Tx) error { return replaceNotes(tx, of.ID, slices.CompactFunc(kept, sameNote)) })
}

func sameNote(a, b Note) bool { return a.PageID == b.PageID && a.Cause == b.Cause }

func replaceNotes(tx *store.Tx, importID string, notes []Note) error {
	if err := tx.Exec(`DELETE FROM import_notes WHERE import_id = ?`, importID); err != nil {
		return err
	}
	return saveNotes(tx, importID, notes)
}

func (s *Service) reverse(ctx context.Context, caller workspace.Caller, id string) error {
	kept, err := s.revertUpdates(ctx, caller, id)
	if err != nil {
		return err
	}
	return s.trashPages(ctx, caller, id, kept)
}

func (s *Service) revertUpdates(ctx context.Context, caller workspace.Caller, id string) (kept []Note, err error) {
	type update struct {
		pageID, oldTitle, titleHash string
		version                     int
	}
	updates, err := store.All(ctx, s.DB, func(u *update) []any { return []any{&u.pageID, &u.oldTitle, &u.titleHash, &u.version} }, `
		SELECT page_id, old_title, title_hash, version FROM import_updates JOIN imported_pages USING (import_id, page_id) WHERE import_id = ?`, id)
	if err != nil {
		return nil, err
	}
	importing, err := s.Executor.Import(caller)
	if err != nil {
		return nil, err
	}
	for _, u := range updates {
		page, err := s.Workspace.Page(ctx, caller, u.pageID)
		if err == nil && u.oldTitle != "" && derivedID(page.Title) == u.titleHash {
			err = importing.Rename(ctx, page.ID, u.oldTitle)
		}
		if err == nil && u.version > 0 {
			err = importing.Revert(ctx, page.ID, u.version)
		}
		if refusal := fault.From(err); refusal == nil && err != nil {
			return nil, err
		} else if refusal != nil && page.ID != "" {
			kept = append(kept, Note{Kind: Kept, File: page.Name(), PageID: page.ID, Cause: refusal.Message})
		}
	}
	return kept, nil
}
