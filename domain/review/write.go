package review

import (
	"context"
	"time"

	"stet/domain/live"
	"stet/domain/store"
	"stet/domain/workspace"
)

// Write lets an agent add to its shadow, and stores that with the audit record.
// In mode auto its changes to blocks are accepted in the same transaction, unless it has more to add.
// propose may run again if a person decides on the shadow meanwhile.
func (s *Service) Write(ctx context.Context, caller workspace.Caller, target Target, operation string, propose func(*Stage) error) (stage *Stage, err error) {
	err = s.db.Retry(ctx, func() error {
		if stage, err = s.Open(ctx, caller, target); err != nil {
			return err
		}
		var held []string
		if stage.Head != nil {
			held = []string{target.PageID}
		}
		return s.live.Edit(ctx, held, func(tx *live.Tx) error {
			if stage.Head != nil {
				stage.Head = tx.Head(target.PageID)
			}
			if err := propose(stage); err != nil {
				return err
			}
			err := s.keep(ctx, tx, caller, stage, target.More, operation)
			if target.Also != nil {
				tx.Store(target.Also)
			}
			return err
		})
	})
	if err == nil {
		s.showAgent(caller, target.PageID, target.More)
		s.live.Notify(caller.Workspace.ID, target.PageID)
	}
	return stage, err
}

// afterglow is how long an agent that has finished still shows on a page.
const afterglow = 8 * time.Second

func (s *Service) showAgent(agent workspace.Caller, pageID string, generating bool) {
	if !agent.IsAgent() {
		return
	}
	life := afterglow
	if generating {
		life = generatingLife
	}
	s.live.ShowAgent(pageID, agent, life)
}

func (s *Service) keep(ctx context.Context, tx *live.Tx, caller workspace.Caller, stage *Stage, more bool, operation string) error {
	shadow, deed := stage.Shadow, workspace.Deed{Operation: operation, PageID: stage.pageID, Outcome: "done"}
	if stage.HasShadow() {
		deed.RunID, deed.Outcome = shadow.Run.ID, "staged"
		shadow.ExpiresAt, shadow.generatingUntil = store.Now().Add(s.shadowLife), 0
		if more {
			shadow.generatingUntil = store.Now().Add(generatingLife)
		}
		if shadow.Run.Mode == ModeAuto && stage.Head != nil && !more {
			if err := s.acceptHarmless(ctx, tx, caller, shadow); err != nil {
				return err
			}
			stage.Head = tx.Head(stage.pageID)
		}
		tx.Store(shadow.claim)
		tx.Store(shadow.saveChanges)
	}
	tx.Store(func(sql *store.Tx) error { return workspace.Audit(sql, caller, deed) })
	return nil
}

// HasShadow reports whether Write leaves a shadow behind. A first write that changes nothing does not.
func (st *Stage) HasShadow() bool { return st.changed || st.Shadow.revision > 0 }

// Complete ends the generating of an agent's own shadow.
func (s *Service) Complete(ctx context.Context, caller workspace.Caller, shadowID string) (shadow *Shadow, err error) {
	err = s.db.Retry(ctx, func() error {
		if shadow, err = s.Shadow(ctx, caller, shadowID); err != nil {
			return err
		}
		if err := shadow.checkOwner(caller); err != nil || shadow.Status() != Generating {
			return err
		}
		shadow.generatingUntil = 0
		return s.db.Write(ctx, shadow.claim)
	})
	if err != nil {
		return nil, err
	}
	for _, changes := range byPage(shadow.Changes) {
		s.showAgent(caller, changes[0].PageID, false)
	}
	s.announce(caller, shadow.Changes)
	return shadow, nil
}
