package live

import (
	"context"

	"stet/domain/step"
)

// Steps returns what the commit did. A state that was read from a snapshot has none.
func (s *State) Steps() step.List { return s.steps }

// Walk shows visit each commit after one version and up to another, with the page before it.
func (s *Service) Walk(ctx context.Context, pageID string, from, to int, visit func(before, after *State)) error {
	p, err := s.hold(ctx, pageID)
	if err != nil {
		return err
	}
	defer s.release(p)
	recent := *p.recent.Load()
	if err := checkVersion(recent, to); err != nil {
		return err
	}
	if first := recent[0].Version; from >= first {
		for at := from - first; at < to-first; at++ {
			visit(recent[at], recent[at+1])
		}
		return nil
	}
	before, err := s.advance(ctx, pageID, nil, from, func(*State) {})
	if err != nil {
		return err
	}
	_, err = s.replay(ctx, pageID, before, to, func(after *State) {
		visit(before, after)
		before = after
	})
	return err
}

// OnCommit sets who is shown each commit before it is stored, and may add rows to its transaction.
// It is called before the service is used. watch runs for every keystroke, so it must be quick.
func (s *Service) OnCommit(watch func(tx *Tx, pageID string, before, after *State)) { s.watch = watch }

// Afterwards has done called once the transaction is on disk.
func (tx *Tx) Afterwards(done func()) { tx.done = append(tx.done, done) }
