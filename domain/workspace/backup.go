package workspace

import (
	"context"

	"stet/domain/store"
)

// NoteRestore marks, in each audit log of a backup that is being restored, that what followed it is gone.
func NoteRestore(ctx context.Context, db *store.DB) error {
	return db.Write(ctx, func(tx *store.Tx) error {
		ids, err := store.All(ctx, tx, store.Column[string], `SELECT id FROM workspaces`)
		for i := 0; i < len(ids) && err == nil; i++ {
			err = Audit(tx, Caller{Workspace: Workspace{ID: ids[i]}}, done("restore_backup", ""))
		}
		return err
	})
}

// RestoredAt returns when the data was last restored from a backup, or 0. No server runs during a restore, so it is read once.
func (s *Service) RestoredAt(ctx context.Context) (store.Time, error) {
	if known := s.restoredAt.Load(); known != nil {
		return *known, nil
	}
	at, err := store.One(ctx, s.db, nil, store.Column[store.Time],
		`SELECT created_at FROM audit WHERE operation = 'restore_backup' AND member_id = '' ORDER BY id DESC LIMIT 1`)
	if err == nil {
		s.restoredAt.Store(&at)
	}
	return at, err
}

// HasReadSince reports whether a caller has read a page's content through an operation since a moment.
func (s *Service) HasReadSince(ctx context.Context, caller Caller, pageID string, since store.Time) (bool, error) {
	if err := s.awaitAudit(ctx); err != nil {
		return false, err
	}
	at, err := store.One(ctx, s.db, nil, store.Column[store.Time], `
		SELECT created_at FROM audit WHERE workspace_id = ? AND member_id = ? AND agent = ? AND page_id = ? AND outcome = 'done'
			AND operation IN ('export_document', 'format_for_llm', 'query') ORDER BY id DESC LIMIT 1`,
		caller.Workspace.ID, caller.Member.ID, caller.Agent.Name, pageID)
	return at >= since, err
}
