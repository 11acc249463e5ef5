package assistant

import (
	"cmp"
	"context"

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
	runs, err := review.RunsOn(ctx, tx, caller, s.isErased)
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

func (s *Service) isErased(pageID string) bool {
	_, is := s.erased.Load(pageID)
	return is
}

func forget(tx *store.Tx, run *review.Run) error {
	return cmp.Or(run.NoteErased(tx), tx.Exec(`DELETE FROM run_events WHERE run_id = ?`, run.ID), tx.Exec(`DELETE FROM run_pauses WHERE run_id = ?`, run.ID))
}
