package review

import (
	"context"
	"math"
	"slices"
	"time"

	"stet/domain/fault"
	"stet/domain/live"
	"stet/domain/store"
	"stet/domain/workspace"
)

// MaxWait is the longest that one request may wait for a decision.
const MaxWait = 10 * time.Minute

// tellDecided wakes those who wait, and has a mirror take what is rejected out of its files.
func tellDecided(tx *live.Tx, changes []*Change) {
	if len(changes) > 0 {
		tx.Store(func(sql *store.Tx) error {
			sql.Announce(store.News{PageID: changes[0].PageID, Decided: true})
			return nil
		})
	}
}

func (s *Service) hear(b store.Bulletin) {
	if slices.ContainsFunc(b.News, func(news store.News) bool { return news.Decided }) {
		s.decided.Ring()
	}
}

// Wait returns a shadow once it is closed or a person has decided on any of
// its changes, or else when patience runs out. It reads only what is stored, so
// an agent can ask again after a restart and miss nothing.
func (s *Service) Wait(ctx context.Context, caller workspace.Caller, id string, patience time.Duration) (*Shadow, error) {
	if patience < 0 || patience > MaxWait {
		return nil, fault.New(fault.InvalidRequest, "wait must be from 0s to %s", MaxWait)
	}
	timeout, before := time.After(patience), math.MaxInt
	for {
		decided, rights := s.decided.Next(), s.db.Rights()
		shadow, err := s.Shadow(ctx, caller, id)
		if err != nil {
			return nil, err
		}
		// The undecided are no measure, as the agent may add to them or amend them meanwhile.
		settled := len(shadow.Changes) - len(shadow.Undecided())
		if !shadow.IsOpen() || settled > before {
			return shadow, nil
		}
		before = settled
		select {
		case <-decided:
		case <-rights:
		case <-timeout:
			return s.Shadow(ctx, caller, id)
		case <-ctx.Done():
			return shadow, nil
		}
	}
}
