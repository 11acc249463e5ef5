package step

import (
	"slices"

	"stet/domain/doc"
)

// AddMark formats the inline content of a range, wherever the mark is allowed.
type AddMark struct {
	From, To int
	Mark     doc.Mark
}

// RemoveMark takes a mark off the inline content of a range.
type RemoveMark struct {
	From, To int
	Mark     doc.Mark
}

func (s AddMark) check() error    { return checkMark(s.Mark, s.From, s.To) }
func (s RemoveMark) check() error { return checkMark(s.Mark, s.From, s.To) }

func checkMark(mark doc.Mark, positions ...int) error {
	if mark.Type == nil {
		return invalid("the step lacks its mark")
	}
	return checkPositions(positions...)
}

// Apply implements Step.
func (s AddMark) Apply(page *doc.Node) (*doc.Node, error) {
	return remarking{s.Mark, doc.Marks.With}.apply(page, s.From, s.To)
}

// Apply implements Step.
func (s RemoveMark) Apply(page *doc.Node) (*doc.Node, error) {
	return remarking{s.Mark, doc.Marks.Without}.apply(page, s.From, s.To)
}

// A remarking adds or removes one mark.
type remarking struct {
	mark   doc.Mark
	change func(doc.Marks, doc.Mark) doc.Marks
}

func (r remarking) apply(page *doc.Node, from, to int) (*doc.Node, error) {
	if err := checkMark(r.mark, from, to); err != nil {
		return nil, err
	}
	p, _, err := resolveRange(page, from, to)
	if err != nil {
		return nil, err
	}
	depth := p.sharedDepth(to)
	return p.with(depth, r.within(p[depth].node, from-p[depth].start, to-p[depth].start)), nil
}

func (r remarking) within(node *doc.Node, from, to int) *doc.Node {
	if node.Type.AllowsMark(r.mark.Type) {
		inside := doc.CutInline(node.Content, from, to)
		for i, n := range inside {
			inside[i] = n.WithMarks(r.change(n.Marks, r.mark))
		}
		before, behind := doc.CutInline(node.Content, 0, from), doc.CutInline(node.Content, to, node.ContentSize())
		return node.WithContent(slices.Concat(before, inside, behind))
	}
	if node.Type.Leaf || node.Type.InlineContent {
		return node
	}
	content := slices.Clone(node.Content)
	for i, child := range content {
		if from < child.Size() && to > 0 {
			content[i] = r.within(child, from-1, to-1)
		}
		from, to = from-child.Size(), to-child.Size()
	}
	return node.WithContent(content)
}

// Invert implements Step. It spares what had the mark already, and brings back a link that the mark replaced.
func (s AddMark) Invert(before *doc.Node) Step {
	var undo MarkSet
	eachInline(before, 0, s.From, s.To, func(n *doc.Node, from, to int) {
		if n.Marks.Has(s.Mark) {
			return
		}
		undo = extend(undo, RemoveMark{from, to, s.Mark})
		if replaced, found := n.Marks.Find(s.Mark.Type); found {
			undo = extend(undo, AddMark{from, to, replaced})
		}
	})
	return undo.simplest()
}

// Invert implements Step.
func (s RemoveMark) Invert(before *doc.Node) Step {
	var undo MarkSet
	eachInline(before, 0, s.From, s.To, func(n *doc.Node, from, to int) {
		if n.Marks.Has(s.Mark) {
			undo = extend(undo, AddMark{from, to, s.Mark})
		}
	})
	return undo.simplest()
}

// eachInline visits the inline nodes in a range, each with its share of the range. The node's content starts at pos.
func eachInline(node *doc.Node, pos, from, to int, visit func(n *doc.Node, from, to int)) {
	for _, child := range node.Content {
		end := pos + child.Size()
		switch {
		case pos >= to:
			return
		case end <= from:
		case child.Type.Inline:
			visit(child, max(from, pos), min(to, end))
		default:
			eachInline(child, pos+1, from, to, visit)
		}
		pos = end
	}
}

// Map implements Step.
func (s AddMark) Map(over *Mapping) Step {
	if s.From, s.To, _ = over.span(s.From, s.To); s.From >= s.To {
		return nil
	}
	return s
}

// Map implements Step.
func (s RemoveMark) Map(over *Mapping) Step {
	if mapped, kept := AddMark(s).Map(over).(AddMark); kept {
		return RemoveMark(mapped)
	}
	return nil
}

// StepMap implements Step.
func (AddMark) StepMap() StepMap { return nil }

// StepMap implements Step.
func (RemoveMark) StepMap() StepMap { return nil }
