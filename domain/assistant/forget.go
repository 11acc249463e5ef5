package assistant

import (
	"cmp"
	"context"
	"slices"

	"stet/domain/fault"
	"stet/domain/review"
	"stet/domain/store"
	"stet/domain/workspace"
)

var errErased = fault.New(fault.NotFound, "this reply drew on a page that has been deleted for good, so it went with the page")

// Forget deletes all that the assistant read or said in the runs that drew on some pages, which are being
// deleted for good. What members asked is their own, and stays.
func (s *Service) Forget(ctx context.Context, tx *store.Tx, caller workspace.Caller, pageIDs []string) error {
	s.noteErased(pageIDs)
	s.tellErased(pageIDs)
	runs, err := review.RunsOn(ctx, tx, caller, pageIDs)
	for _, run := range runs {
		err = cmp.Or(err, forget(tx, &run))
	}
	return err
}

func (s *Service) noteErased(pageIDs []string) {
	for _, id := range pageIDs {
		s.erased.Store(id, true)
	}
}

// anyErased asks the database too, as the write that Forget was part of may have failed.
func (s *Service) anyErased(ctx context.Context, q store.Querier, pageIDs []string) (bool, error) {
	noted := slices.DeleteFunc(slices.Clone(pageIDs), func(id string) bool { _, is := s.erased.Load(id); return !is })
	if len(noted) == 0 {
		return false, nil
	}
	kept, err := workspace.Unerased(ctx, q, noted)
	return err == nil && len(kept) < len(noted), err
}

func forget(tx *store.Tx, run *review.Run) error {
	return cmp.Or(run.NoteErased(tx), tx.Exec(`DELETE FROM run_events WHERE run_id = ?`, run.ID), tx.Exec(`DELETE FROM run_pauses WHERE run_id = ?`, run.ID))
}
