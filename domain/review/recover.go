package review

import (
	"context"
	"fmt"

	"stet/domain/live"
	"stet/domain/store"
)

// HoldOf names the hold that a server has on a run of the assistant while that goes on.
func HoldOf(runID string) string { return "run " + runID }

// EndGenerating opens for review what agents were still adding to when their server stopped. An outside agent
// that outlived it can go on in the same shadow. Where servers share the database it has another, and is left alone.
func (s *Service) EndGenerating(ctx context.Context) error {
	runs, err := store.All(ctx, s.db, func(r *Run) []any { return []any{&r.ID, &r.Agent, &r.tokenID} },
		`SELECT runs.id, agent, token_id FROM shadows JOIN runs ON runs.id = run_id WHERE generating_until > 0 AND generating_until > ?`, store.Now())
	for i := 0; i < len(runs) && err == nil; i++ {
		goesOn := s.db.Shared() && !runs[i].ByAssistant()
		if !goesOn {
			goesOn, err = s.db.Held(ctx, HoldOf(runs[i].ID))
		}
		if !goesOn && err == nil {
			err = s.db.Write(ctx, func(tx *store.Tx) error {
				return tx.Exec(`UPDATE shadows SET generating_until = 0 WHERE run_id = ?`, runs[i].ID)
			})
		}
	}
	return err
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
