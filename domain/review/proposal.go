package review

import (
	"context"
	"fmt"
	"slices"

	"stet/domain/diff"
	"stet/domain/doc"
	"stet/domain/step"
	"stet/domain/store"
)

// pairOf returns the page as the agent read it and as it would have it, for one of the shadow's changes.
func (s *Service) pairOf(ctx context.Context, shadow *Shadow, c *Change) (diff.Pair, error) {
	at := slices.IndexFunc(shadow.proposals, func(p *proposal) bool { return p.id == c.proposalID })
	if at < 0 {
		return diff.Pair{}, store.ErrRaced
	}
	p := shadow.proposals[at]
	if p.pair != nil {
		return *p.pair, nil
	}
	base, steps, err := s.open(ctx, p)
	if err != nil {
		return diff.Pair{}, err
	}
	proposed, err := steps.Apply(base)
	if err != nil {
		return diff.Pair{}, p.damaged(err)
	}
	pair := diff.Compare(base, proposed)
	p.pair = &pair
	return pair, nil
}

func (s *Service) open(ctx context.Context, p *proposal) (base *doc.Node, steps step.List, err error) {
	if steps, err = step.Parse(p.steps); err != nil {
		return nil, nil, p.damaged(err)
	}
	base, err = s.live.At(ctx, p.pageID, p.baseVersion)
	return base, steps, err
}

// damaged does not wrap its cause: it is the server's failure, not a refusal of the caller's input.
func (p *proposal) damaged(cause error) error {
	return fmt.Errorf("proposal %s is damaged: %s", p.id, cause.Error())
}

// merge makes some of a shadow's changes to one page in an outline of it, and returns those that conflict.
func (s *Service) merge(ctx context.Context, shadow *Shadow, page *doc.Outline, changes []*Change) (map[*Change]diff.Conflict, error) {
	conflicts := map[*Change]diff.Conflict{}
	for _, group := range groupBy(changes, func(c *Change) string { return c.proposalID }) {
		pair, err := s.pairOf(ctx, shadow, group[0])
		if err != nil {
			return nil, err
		}
		for i, conflict := range pair.Merge(page, inPair(group), shadow.notMade(group[0].proposalID)) {
			if conflict != "" {
				conflicts[group[i]] = conflict
			}
		}
	}
	return conflicts, nil
}

// notMade returns the changes of a proposal that the page does not have.
func (s *Shadow) notMade(proposalID string) []diff.Change {
	return inPair(filter(s.Changes, func(c *Change) bool { return c.proposalID == proposalID && (c.Status != Accepted || c.Undone) }))
}

func inPair(changes []*Change) []diff.Change {
	differences := make([]diff.Change, len(changes))
	for i, c := range changes {
		differences[i] = c.inPair()
	}
	return differences
}
