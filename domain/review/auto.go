package review

import (
	"context"
	"slices"

	"stet/domain/doc"
	"stet/domain/live"
	"stet/domain/workspace"
)

// Release accepts, all at once, what a run in mode auto has staged over several steps.
// A run that fails on the way never gets here, so it leaves no page half edited.
func (s *Service) Release(ctx context.Context, agent workspace.Caller, shadowID string) error {
	var shadow *Shadow
	err := s.db.Retry(ctx, func() (err error) {
		if shadow, err = s.Shadow(ctx, agent, shadowID); err != nil {
			return err
		}
		if err := shadow.checkOwner(agent); err != nil || shadow.Run.Mode != ModeAuto || !shadow.IsOpen() {
			return err
		}
		return s.live.Edit(ctx, existingPages(shadow.Undecided()), func(tx *live.Tx) error {
			if _, err := s.setAsideUnreachable(ctx, agent, shadow.Undecided()); err != nil {
				return err
			}
			tx.Store(shadow.claim)
			tx.Store(shadow.saveChanges)
			tellDecided(tx, shadow.Undecided())
			return s.acceptHarmless(ctx, tx, agent, shadow)
		})
	})
	if err == nil {
		s.announce(agent, shadow.Changes)
	}
	return err
}

// acceptHarmless accepts the changes that may go unseen in mode auto. One that brings
// in an image may not: loading it would tell its address to a stranger. Nor may any
// on a page that more people see than one that the run has read.
func (s *Service) acceptHarmless(ctx context.Context, tx *live.Tx, agent workspace.Caller, shadow *Shadow) error {
	pending, spills := filter(shadow.Changes, func(c *Change) bool { return c.Status == Pending && isBlockChange(c) }), map[string]bool{}
	for _, id := range pagesOf(pending) {
		var err error
		if spills[id], err = s.workspace.Spills(ctx, shadow.Run.Extras.Drawn, id); err != nil {
			return err
		}
	}
	var harmless []*Change
	for _, c := range filter(pending, func(c *Change) bool { return !spills[c.PageID] }) {
		pair, err := s.pairOf(ctx, shadow, c)
		if err != nil {
			return err
		}
		before, after := pair.Sides(c.inPair())
		known := imageSources(nil, before)
		if !slices.ContainsFunc(imageSources(nil, after), func(src string) bool { return !slices.Contains(known, src) }) {
			harmless = append(harmless, c)
		}
	}
	return s.acceptBlocks(ctx, tx, agent, shadow, harmless)
}

func imageSources(sources []string, n *doc.Node) []string {
	if n == nil {
		return sources
	}
	if n.Type == doc.Image || n.Type == doc.InlineImage {
		sources = append(sources, n.Str("src"))
	}
	for _, child := range n.Content {
		sources = imageSources(sources, child)
	}
	return sources
}
