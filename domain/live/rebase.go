package live

import (
	"context"
	"slices"

	"stet/domain/doc"
	"stet/domain/fault"
	"stet/domain/step"
)

// batch is an editor's steps on their way into the log.
type batch struct {
	Commit     // Version is the one that the steps stand on
	first  int // the editor's edits from first to seq are in it

	page    *doc.Node     // with the steps applied; nil until they are checked
	removes [][]*doc.Node // what each step took out of the page that its author saw
	outcome chan outcome
}

// catchUp brings a batch to the last of states. If a step loses its place on the way, or would
// remove something that its author has not seen, no steps are left: the editor must settle that.
func (s *Service) catchUp(ctx context.Context, pageID string, states []*State, b *batch) error {
	from, head, count := b.Version, states[len(states)-1], len(b.steps)
	if err := checkVersion(states, from); err != nil {
		return err
	}
	if b.page == nil {
		seen, err := s.stateAt(ctx, pageID, states, from)
		if err != nil {
			return err
		}
		if b.page, b.removes, err = apply(b.steps, seen.Page); fault.Is(err, fault.TooLarge) {
			return err
		} else if err != nil {
			return fault.Within(err, "the edit does not fit version %d", from)
		}
	}
	if from < head.Version {
		over, err := s.stepsSince(ctx, pageID, states, from)
		if err != nil {
			return err
		}
		b.steps, b.page = step.Rebase(b.steps, over, head.Page)
	}
	if b.Version = head.Version; len(b.steps) < count || from < head.Version && !b.removesTheSame(head.Page) {
		b.steps = nil
	}
	return nil
}

func (b *batch) removesTheSame(page *doc.Node) bool {
	if !slices.ContainsFunc(b.steps, removesAny) && !slices.ContainsFunc(b.removes, func(nodes []*doc.Node) bool { return len(nodes) > 0 }) {
		return true
	}
	_, removes, err := apply(b.steps, page)
	return err == nil && slices.EqualFunc(removes, b.removes, doc.EqualNodes)
}

func removesAny(s step.Step) bool {
	return slices.ContainsFunc(s.StepMap(), func(r step.Range) bool { return r.Old > 0 })
}

// apply is List.Apply that also returns what each step removes.
func apply(steps step.List, page *doc.Node) (*doc.Node, [][]*doc.Node, error) {
	removes := make([][]*doc.Node, len(steps))
	// The estimate refuses most such batches before any work. The count also holds for one that makes its own long block.
	var estimate, effort step.Effort
	if len(steps) > 1 && !estimate.SpendAll(steps, page) {
		return nil, nil, step.TooMuchEffort()
	}
	for i, s := range steps {
		if !effort.Spend(s, page) {
			return nil, nil, step.TooMuchEffort()
		}
		next, err := s.Apply(page)
		if err != nil {
			return nil, nil, fault.Within(err, "step %d", i+1)
		}
		if removesAny(s) {
			switch inverse := s.Invert(page).(type) {
			case step.Replace:
				removes[i] = inverse.Slice.Content
			case step.ReplaceAround:
				removes[i] = inverse.Slice.Content
			}
		}
		page = next
	}
	return page, removes, nil
}
