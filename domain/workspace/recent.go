package workspace

import (
	"context"

	"stet/domain/store"
)

// keptVisits is how many of a member's pages are remembered.
const keptVisits = 200

// NoteOpened notes that the caller has opened a page. Nobody waits for it, and the same page again writes
// nothing, unless they may have opened others on another server.
func (s *Service) NoteOpened(caller Caller, page Page) {
	if last, _ := s.lastVisits.Swap(caller.Member.ID, page.ID); last == page.ID && !s.db.Shared() {
		return
	}
	member := caller.Member.ID
	s.db.Later(func(tx *store.Tx) error {
		err := tx.Exec(`
			INSERT INTO visits SELECT ?, id, (SELECT COALESCE(MAX(turn), 0) + 1 FROM visits WHERE member_id = ?) FROM pages WHERE id = ?
			ON CONFLICT (member_id, page_id) DO UPDATE SET turn = excluded.turn`, member, member, page.ID)
		if err != nil {
			return err
		}
		return tx.Exec(`DELETE FROM visits WHERE member_id = ? AND turn < (
			SELECT turn FROM visits WHERE member_id = ? ORDER BY turn DESC LIMIT 1 OFFSET ?)`, member, member, keptVisits-1)
	})
}

// Recent lists the pages that the caller opened last, the latest first.
func (s *Service) Recent(ctx context.Context, caller Caller, limit int) ([]Page, error) {
	var ids []string
	// Read on the writer, behind the visits that are still queued.
	err := s.db.Write(ctx, func(tx *store.Tx) (err error) {
		ids, err = store.All(ctx, tx, store.Column[string], `SELECT page_id FROM visits WHERE member_id = ? ORDER BY turn DESC`, caller.Member.ID)
		return err
	})
	if err != nil {
		return nil, err
	}
	return s.FirstReadable(ctx, caller, ids, limit)
}
