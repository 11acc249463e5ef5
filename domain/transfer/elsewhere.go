package transfer

import (
	"context"
	"maps"
	"time"

	"stet/domain/store"
)

// An import runs on the server that took its files. The others hear of its progress, and pass on its cancelling.

const glance = 200 * time.Millisecond

type heardProgress struct {
	ID string
	Progress
	at time.Time
}

func holdOf(importID string) string { return "import " + importID }

func (s *Service) share() {
	s.cancelElsewhere = store.Signal(s.DB, "cancel import", func(_, id string) { s.cancelHere(id) })
	s.tellProgress = store.Signal(s.DB, "import progress", func(_ string, p heardProgress) {
		s.mu.Lock()
		defer s.mu.Unlock()
		maps.DeleteFunc(s.elsewhere, func(_ string, old heardProgress) bool { return time.Since(old.at) > time.Minute })
		p.at = time.Now()
		s.elsewhere[p.ID] = p
	})
}

func (j *job) showProgress() {
	for glances := time.Tick(glance); j.DB.Shared(); {
		j.tellProgress(heardProgress{ID: j.id, Progress: j.progress()})
		select {
		case <-glances:
		case <-j.ended:
			return
		}
	}
}

func (s *Service) progressOf(id string) Progress {
	if j := s.job(id); j != nil {
		return j.progress()
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.elsewhere[id].Progress
}

// takeTurn waits until no other import is running, on any server.
func (s *Service) takeTurn(ctx context.Context) (release func(), err error) {
	for {
		freed := s.freed.Next()
		if release, err := s.DB.Hold(ctx, "import"); release != nil || err != nil {
			return func() { release(); s.freed.Ring() }, err
		}
		select {
		case <-freed:
		case <-time.After(glance):
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

// MarkInterrupted ends the imports whose server has died.
func (s *Service) MarkInterrupted(ctx context.Context) error {
	ids, err := store.All(ctx, s.DB, store.Column[string], `SELECT id FROM imports WHERE status = ?`, Running)
	for i := 0; i < len(ids) && err == nil; i++ {
		var goesOn bool
		if goesOn, err = s.DB.Held(ctx, holdOf(ids[i])); !goesOn && err == nil {
			err = s.DB.Write(ctx, func(tx *store.Tx) error {
				return tx.Exec(`UPDATE imports SET status = ? WHERE id = ? AND status = ?`, Interrupted, ids[i], Running)
			})
		}
	}
	return err
}
