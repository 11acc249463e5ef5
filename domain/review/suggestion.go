package review

import (
	"context"

	"stet/domain/comment"
	"stet/domain/fault"
	"stet/domain/live"
	"stet/domain/store"
	"stet/domain/workspace"
)

// IsSuggestion reports whether the run is a person's own edit that waits for review.
func (r *Run) IsSuggestion() bool { return r.Agent == "" }

// Withdraw closes what is undecided of the caller's own suggestion.
func (s *Service) Withdraw(ctx context.Context, caller workspace.Caller, shadowID string) (*Shadow, error) {
	return s.decide(ctx, caller, shadowID, withdraw, Verdict{}, func(_ *live.Tx, shadow *Shadow, chosen []*Change) error {
		if !shadow.MayWithdraw(caller) {
			return fault.New(fault.Forbidden, "only the person who made a suggestion can withdraw it")
		}
		for _, c := range chosen {
			c.settle(Rejected, "", caller)
		}
		return nil
	})
}

const withdraw = "withdraw"

// MayWithdraw reports whether the shadow is the caller's own suggestion.
func (s *Shadow) MayWithdraw(caller workspace.Caller) bool {
	return s.Run.IsSuggestion() && !caller.IsAgent() && s.Run.Member.ID == caller.Member.ID
}

// IsWithdrawn reports whether the shadow is a suggestion that its maker took back.
func (s *Shadow) IsWithdrawn() bool {
	return s.Run.IsSuggestion() && s.Status() == Discarded && len(s.Changes) > 0 && s.Changes[0].decidedBy == s.Run.Member.ID
}

// closeThreads resolves the threads that were opened with suggested edits, once nothing of them is undecided.
func (s *Shadow) closeThreads(ctx context.Context, tx *store.Tx, by workspace.Caller) error {
	if s.IsOpen() {
		return nil
	}
	for _, changes := range byPage(filter(s.Changes, isBlockChange)) {
		if err := comment.Decided(ctx, tx, by, changes[0].PageID, s.Run.ID, s.Status() == Merged); err != nil {
			return err
		}
	}
	return nil
}
