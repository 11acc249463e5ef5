package step

import "stet/domain/doc"

// MarkSet is AddMark and RemoveMark steps that count as one. It is the inverse
// of a mark step that changed several stretches of text, so Ctrl+Z sends it.
type MarkSet []Step

func (s MarkSet) check() error {
	for _, member := range s {
		switch member.(type) {
		case AddMark, RemoveMark:
		default:
			return notMarkStep()
		}
		if err := member.check(); err != nil {
			return err
		}
	}
	return nil
}

func notMarkStep() error { return invalid("a markSet holds only addMark and removeMark steps") }

// Apply implements Step.
func (s MarkSet) Apply(page *doc.Node) (*doc.Node, error) {
	if err := s.check(); err != nil {
		return nil, err
	}
	return List(s).Apply(page)
}

// Invert implements Step. Each member's inverse leads back to before, so their order does not matter.
func (s MarkSet) Invert(before *doc.Node) Step {
	var undo MarkSet
	for _, member := range s {
		switch inverse := member.Invert(before).(type) {
		case MarkSet:
			undo = append(undo, inverse...)
		default:
			undo = append(undo, inverse)
		}
	}
	return undo
}

// Map implements Step.
func (s MarkSet) Map(over *Mapping) Step {
	var kept MarkSet
	for _, member := range s {
		if mapped := member.Map(over); mapped != nil {
			kept = append(kept, mapped)
		}
	}
	if kept == nil {
		return nil
	}
	return kept
}

// StepMap implements Step.
func (MarkSet) StepMap() StepMap { return nil }

// extend adds a step to the set, or lengthens the last one if the step carries it on.
func extend[S interface {
	AddMark | RemoveMark
	Step
}](set MarkSet, next S) MarkSet {
	if len(set) > 0 {
		if last, same := set[len(set)-1].(S); same {
			if a, b := AddMark(last), AddMark(next); a.To == b.From && a.Mark.Equal(b.Mark) {
				return append(set[:len(set)-1], S(AddMark{a.From, b.To, a.Mark}))
			}
		}
	}
	return append(set, next)
}

func (s MarkSet) simplest() Step {
	if len(s) == 1 {
		return s[0]
	}
	return s
}
