package review

import (
	"context"
	"fmt"

	"stet/domain/live"
	"stet/domain/store"
)

// EndGenerating opens for review what agents were still adding to when the server last stopped.
// An outside agent that outlived it can go on in the same shadow.
func (s *Service) EndGenerating(ctx context.Context) error {
	return s.db.Write(ctx, func(tx *store.Tx) error {
		return tx.Exec(`UPDATE shadows SET generating_until = 0 WHERE generating_until > ?`, store.Now())
	})
}

// Verify fails unless each change that waits on a page can still be made.
func Verify(ctx context.Context, db *store.DB, pages *live.Service, pageID string) error {
	waiting, err := store.All(ctx, db, func(p *proposal) []any { return []any{&p.id, &p.pageID, &p.baseVersion, &p.steps} }, `
		SELECT id, page_id, base_version, steps FROM proposals
		WHERE id IN (SELECT proposal_id FROM changes WHERE page_id = ? AND status IN ('pending', 'conflict'))`, pageID)
	if err != nil {
		return err
	}
	for _, p := range waiting {
		base, steps, err := (&Service{live: pages}).open(ctx, &p)
		if err == nil {
			_, err = steps.Apply(base)
		}
		if err != nil {
			return fmt.Errorf("a change that waits for review is damaged: %w", err)
		}
	}
	return nil
}
