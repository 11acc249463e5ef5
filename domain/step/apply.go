package step

import (
	"slices"

	"stet/domain/doc"
)

// Apply makes all the edits or none.
//
// A step copies the list of blocks that it is applied to. So each of several is
// applied to a window of just the blocks around it, and steps that go down a
// long page cost their number plus its length, not the product.
func (l List) Apply(page *doc.Node) (*doc.Node, error) {
	if len(l) == 0 {
		return page, nil
	}
	if len(l) == 1 {
		page, err := l[0].Apply(page)
		return page, inStep(0, err)
	}
	w := window{ahead: page.Content, reached: make([]*doc.Node, 0, len(page.Content)+len(l))}
	for i, s := range l {
		if err := w.apply(page, s); err != nil {
			return nil, inStep(i, err)
		}
	}
	page = page.WithContent(append(w.reached, w.ahead...))
	if page.Size() > doc.MaxSize {
		return nil, page.CheckShallow(0)
	}
	return page, nil
}

// window is a page's blocks, parted behind the last that a step has come near.
type window struct {
	reached, ahead []*doc.Node
	end            int // of reached
}

func (w *window) apply(page *doc.Node, s Step) error {
	if err := s.check(); err != nil {
		return err
	}
	// With an untouched block on either side, what is valid in the window is valid in the page.
	from, to := extent(s)
	for len(w.ahead) > 0 && (len(w.reached) == 0 || w.end-w.reached[len(w.reached)-1].Size() <= to) {
		w.reached, w.end, w.ahead = append(w.reached, w.ahead[0]), w.end+w.ahead[0].Size(), w.ahead[1:]
	}
	first, start := len(w.reached), w.end
	for passed := false; first > 0 && !passed; {
		passed = start < from
		first, start = first-1, start-w.reached[first-1].Size()
	}
	moved := s
	if start > 0 {
		moved = s.Map(List{Replace{To: start}}.Mapping())
	}
	var part *doc.Node
	var err error
	if moved != nil {
		part, err = moved.Apply(page.WithContent(slices.Clone(w.reached[first:])))
	}
	if part == nil || err != nil {
		// The whole page has the last word, and words a refusal in its own positions.
		if part, err = s.Apply(page.WithContent(slices.Concat(w.reached, w.ahead))); err != nil {
			return err
		}
		first, start, w.ahead = 0, 0, nil
	}
	w.reached, w.end = append(w.reached[:first], part.Content...), start+part.ContentSize()
	return nil
}

// extent is a range that holds all that a step touches.
func extent(s Step) (from, to int) {
	switch s := s.(type) {
	case Replace:
		return s.From, s.To
	case ReplaceAround:
		return s.From, s.To
	case AddMark:
		return s.From, s.To
	case RemoveMark:
		return s.From, s.To
	case Attr:
		return s.Pos, s.Pos
	case AddNodeMark:
		return s.Pos, s.Pos
	case RemoveNodeMark:
		return s.Pos, s.Pos
	}
	return 0, doc.MaxSize
}
