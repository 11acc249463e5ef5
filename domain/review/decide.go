package review

import (
	"context"
	"maps"
	"slices"
	"unicode/utf8"

	"stet/domain/doc"
	"stet/domain/fault"
	"stet/domain/live"
	"stet/domain/store"
	"stet/domain/workspace"
)

// MaxReason is the most characters in a reason for rejecting.
const MaxReason = 2000

// Verdict says which changes of a shadow a person decides on.
type Verdict struct {
	// ChangeIDs is nil for all that are undecided, or, given resolutions, for just those.
	ChangeIDs   []string              `json:"change_ids"`
	Resolutions map[string]Resolution `json:"resolutions"`
	Reason      string                `json:"reason"`
}

// Accept makes changes in their pages. One that conflicts with what people
// have written since is left undecided, unless a resolution settles it.
func (s *Service) Accept(ctx context.Context, caller workspace.Caller, shadowID string, verdict Verdict) (*Shadow, error) {
	return s.decide(ctx, caller, shadowID, "accept", verdict, func(tx *live.Tx, shadow *Shadow, chosen []*Change) error {
		chosen, err := s.setAsideUnreachable(ctx, caller, chosen)
		if err != nil {
			return err
		}
		isResolved := func(c *Change) bool { _, given := verdict.Resolutions[c.ID]; return given }
		plain := filter(chosen, func(c *Change) bool { return isBlockChange(c) && !isResolved(c) })
		if err := s.acceptBlocks(ctx, tx, caller, shadow, plain); err != nil {
			return err
		}
		for _, c := range filter(chosen, func(c *Change) bool { return isBlockChange(c) && isResolved(c) }) {
			if err := s.resolve(ctx, tx, caller, shadow, c, verdict.Resolutions[c.ID]); err != nil {
				return fault.Within(err, "the resolution of change %s", c.ID)
			}
		}
		return s.acceptPages(ctx, tx, caller, shadow, filter(chosen, isPageChange), verdict.Resolutions)
	})
}

// Reject closes changes and leaves their pages as they are.
func (s *Service) Reject(ctx context.Context, caller workspace.Caller, shadowID string, verdict Verdict) (*Shadow, error) {
	if utf8.RuneCountInString(verdict.Reason) > MaxReason || !utf8.ValidString(verdict.Reason) {
		return nil, fault.New(fault.TooLarge, "a reason must be text of at most %d characters", MaxReason)
	}
	return s.decide(ctx, caller, shadowID, "reject", verdict, func(_ *live.Tx, _ *Shadow, chosen []*Change) error {
		for _, c := range chosen {
			c.settle(Rejected, verdict.Reason, caller)
		}
		return nil
	})
}

func (s *Service) decide(ctx context.Context, caller workspace.Caller, shadowID, action string, verdict Verdict,
	settle func(*live.Tx, *Shadow, []*Change) error,
) (shadow *Shadow, err error) {
	deed := workspace.Deed{Operation: action, Outcome: "done"}
	var chosen []*Change
	err = s.db.Retry(ctx, func() error {
		if err := caller.CheckDecide(); err != nil && action != withdraw {
			return err
		}
		if shadow, err = s.Shadow(ctx, caller, shadowID); err != nil {
			return err
		}
		deed.RunID = shadow.Run.ID
		if chosen, err = shadow.choose(verdict); err != nil {
			return err
		}
		if pages := byPage(chosen); len(pages) == 1 {
			deed.PageID = chosen[0].PageID
		}
		return s.live.Edit(ctx, existingPages(chosen), func(tx *live.Tx) error {
			tx.Store(shadow.claim)
			if err := settle(tx, shadow, chosen); err != nil {
				return err
			}
			tx.Store(shadow.saveChanges)
			tx.Store(func(sql *store.Tx) error { return shadow.closeThreads(ctx, sql, caller) })
			tx.Store(func(sql *store.Tx) error { return workspace.Audit(sql, caller, deed) })
			tellDecided(tx, chosen)
			return nil
		})
	})
	if err != nil {
		s.workspace.AuditLater(caller, deed, err)
		return nil, err
	}
	s.announce(caller, chosen)
	return shadow, nil
}

// choose passes over changes that are decided already, so two reviewers apply a change once.
func (s *Shadow) choose(verdict Verdict) ([]*Change, error) {
	if err := s.checkOpen(); err != nil {
		return nil, err
	}
	if verdict.ChangeIDs == nil && len(verdict.Resolutions) == 0 {
		return s.Undecided(), nil
	}
	known, named := map[string]bool{}, map[string]bool{}
	for _, c := range s.Changes {
		known[c.ID] = true
	}
	for _, id := range slices.AppendSeq(slices.Clone(verdict.ChangeIDs), maps.Keys(verdict.Resolutions)) {
		if named[id] = true; !known[id] {
			return nil, fault.New(fault.NotFound, "the shadow has no change %.40q; its agent may have amended it, so look at it again", id)
		}
	}
	return filter(s.Undecided(), func(c *Change) bool { return named[c.ID] }), nil
}

// existingPages returns the pages that must be held while changes are decided on or undone.
func existingPages(changes []*Change) (ids []string) {
	for _, c := range changes {
		if !isCreation(c) || c.Status == Accepted {
			ids = append(ids, c.PageID)
		}
		if isPageChange(c) {
			ids = slices.AppendSeq(ids, maps.Keys(c.Page.Seen))
		}
	}
	return ids
}

// setAsideUnreachable puts changes to the blocks of a deleted page in conflict, and returns the others.
func (s *Service) setAsideUnreachable(ctx context.Context, caller workspace.Caller, changes []*Change) ([]*Change, error) {
	reachable := filter(changes, isPageChange)
	for _, group := range byPage(filter(changes, isBlockChange)) {
		_, err := s.workspace.Page(ctx, caller, group[0].PageID)
		reason, err := asConflict(err)
		if err != nil {
			return nil, err
		}
		if reason == "" {
			reachable = append(reachable, group...)
			continue
		}
		for _, c := range group {
			c.settle(InConflict, reason, caller)
		}
	}
	return reachable, nil
}

func (s *Service) acceptBlocks(ctx context.Context, tx *live.Tx, caller workspace.Caller, shadow *Shadow, changes []*Change) error {
	for _, group := range byPage(changes) {
		pageID := group[0].PageID
		page := doc.NewOutline(tx.Head(pageID).Page)
		conflicts, err := s.merge(ctx, shadow, page, group)
		if err != nil {
			return err
		}
		version, err := tx.Commit(pageID, page.Page(), shadow.Run.author())
		if err != nil {
			return err
		}
		for _, c := range group {
			if conflict := conflicts[c]; conflict != "" {
				c.settle(InConflict, conflictReasons[conflict], caller)
			} else {
				c.settle(Accepted, "", caller)
				c.version = version
			}
		}
	}
	return nil
}

func (r *Run) author() live.Author {
	by := live.Author{Origin: live.Agent, Action: "accept", MemberID: r.Member.ID, RunID: r.ID}
	if r.IsSuggestion() {
		by.Origin = live.Human
	}
	return by
}

// announce tells open editors that changes were decided on.
func (s *Service) announce(caller workspace.Caller, changes []*Change) {
	s.live.Notify(caller.Workspace.ID, pagesOf(changes)...)
}
