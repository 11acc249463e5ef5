package step

import "stet/domain/doc"

// ReplaceAround is a Replace that keeps a gap in the middle of its range, and
// moves it to position Insert of the slice. It wraps, lifts and retypes blocks.
type ReplaceAround struct {
	From, To, GapFrom, GapTo int
	Slice                    Slice
	Insert                   int
	Structure                bool
}

func (s ReplaceAround) check() error {
	if err := checkPositions(s.From, s.GapFrom, s.GapTo, s.To); err != nil {
		return err
	}
	if err := s.Slice.check(); err != nil {
		return err
	}
	if s.Insert < 0 || s.Insert > s.Slice.Size() {
		return invalid("the insert position %d is outside the slice", s.Insert)
	}
	return nil
}

// Apply implements Step.
func (s ReplaceAround) Apply(page *doc.Node) (*doc.Node, error) {
	if err := s.check(); err != nil {
		return nil, err
	}
	from, to, err := resolveRange(page, s.From, s.To)
	if err != nil {
		return nil, err
	}
	gapFrom, gapTo, err := resolveRange(page, s.GapFrom, s.GapTo)
	if err != nil {
		return nil, err
	}
	if s.Structure && (from.crossesContent(s.From, s.GapFrom) || gapTo.crossesContent(s.GapTo, s.To)) {
		return nil, overwrites()
	}
	gap := gapFrom.sliceTo(gapTo, s.GapFrom, s.GapTo)
	if gap.OpenStart > 0 || gap.OpenEnd > 0 {
		return nil, invalid("the gap from %d to %d does not start and end in one node", s.GapFrom, s.GapTo)
	}
	filled, err := s.Slice.splice(s.Insert, s.Insert, gap.Content)
	if err != nil {
		return nil, err
	}
	return Replace{From: s.From, To: s.To, Slice: filled}.between(from, to)
}

// Invert implements Step.
func (s ReplaceAround) Invert(before *doc.Node) Step {
	gap, insert := s.GapTo-s.GapFrom, s.GapFrom-s.From
	around, _ := sliceOf(before, s.From, s.To).splice(insert, insert+gap, nil) // Apply has found these positions
	return ReplaceAround{
		From: s.From, To: s.From + s.Slice.Size() + gap, GapFrom: s.From + s.Insert, GapTo: s.From + s.Insert + gap,
		Slice: around, Insert: insert, Structure: s.Structure,
	}
}

// Map implements Step. The gap takes in what others have put at its edges.
func (s ReplaceAround) Map(over *Mapping) Step {
	from, to, gone := over.span(s.From, s.To)
	gapFrom, gapTo := from, to
	if s.GapFrom != s.From {
		gapFrom = over.Map(s.GapFrom, Left)
	}
	if s.GapTo != s.To {
		gapTo = over.Map(s.GapTo, Right)
	}
	if gone || from > gapFrom || gapFrom > gapTo || gapTo > to {
		return nil
	}
	s.From, s.To, s.GapFrom, s.GapTo = from, to, gapFrom, gapTo
	return s
}

// StepMap implements Step.
func (s ReplaceAround) StepMap() StepMap {
	return StepMap{{s.From, s.GapFrom - s.From, s.Insert}, {s.GapTo, s.To - s.GapTo, s.Slice.Size() - s.Insert}}
}
