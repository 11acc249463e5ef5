package review

import (
	"context"
	"time"

	"stet/domain/fault"
	"stet/domain/workspace"
)

// MaxWait is the longest that one request may wait for a decision.
const MaxWait = 10 * time.Minute

// Wait returns a shadow once it is closed or a person has decided on any of
// its changes, or else when patience runs out. It reads only what is stored, so
// an agent can ask again after a restart and miss nothing.
func (s *Service) Wait(ctx context.Context, caller workspace.Caller, id string, patience time.Duration) (*Shadow, error) {
	if patience < 0 || patience > MaxWait {
		return nil, fault.New(fault.InvalidRequest, "wait must be from 0s to %s", MaxWait)
	}
	timeout, undecided := time.After(patience), -1
	for {
		s.mu.Lock()
		decided := s.decided
		s.mu.Unlock()
		rights := s.db.Rights()
		shadow, err := s.Shadow(ctx, caller, id)
		if err != nil || !shadow.IsOpen() || len(shadow.Undecided()) < undecided {
			return shadow, err
		}
		undecided = len(shadow.Undecided())
		select {
		case <-decided:
		case <-rights:
			undecided = -1 // fewer may now be in sight, which is no decision
		case <-timeout:
			return s.Shadow(ctx, caller, id)
		case <-ctx.Done():
			return shadow, nil
		}
	}
}
