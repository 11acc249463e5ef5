package step

import "stet/domain/doc"

// AddNodeMark formats the one node that starts at Pos, such as an inline image.
type AddNodeMark struct {
	Pos  int
	Mark doc.Mark
}

// RemoveNodeMark takes a mark off the node that starts at Pos.
type RemoveNodeMark struct {
	Pos  int
	Mark doc.Mark
}

func (s AddNodeMark) check() error    { return checkMark(s.Mark, s.Pos) }
func (s RemoveNodeMark) check() error { return checkMark(s.Mark, s.Pos) }

// Apply implements Step.
func (s AddNodeMark) Apply(page *doc.Node) (*doc.Node, error) {
	return remarking{s.Mark, doc.Marks.With}.applyToNode(page, s.Pos)
}

// Apply implements Step.
func (s RemoveNodeMark) Apply(page *doc.Node) (*doc.Node, error) {
	return remarking{s.Mark, doc.Marks.Without}.applyToNode(page, s.Pos)
}

func (r remarking) applyToNode(page *doc.Node, pos int) (*doc.Node, error) {
	if err := checkMark(r.mark, pos); err != nil {
		return nil, err
	}
	node, p, err := nodeAt(page, pos)
	if err != nil {
		return nil, err
	}
	at := p[p.depth()]
	parent := at.node.WithChild(at.index, node.WithMarks(r.change(node.Marks, r.mark)))
	if err := parent.CheckShallow(p.depth()); err != nil {
		return nil, err
	}
	return p.with(p.depth(), parent), nil
}

// Invert implements Step.
func (s AddNodeMark) Invert(before *doc.Node) Step {
	if old, found := marksAt(before, s.Pos).Find(s.Mark.Type); found {
		return AddNodeMark{s.Pos, old}
	}
	return RemoveNodeMark(s)
}

// Invert implements Step.
func (s RemoveNodeMark) Invert(before *doc.Node) Step {
	if marksAt(before, s.Pos).Has(s.Mark) {
		return AddNodeMark(s)
	}
	return s
}

func marksAt(page *doc.Node, pos int) doc.Marks {
	node, _, err := nodeAt(page, pos)
	if err != nil {
		return nil
	}
	return node.Marks
}

// Map implements Step.
func (s AddNodeMark) Map(over *Mapping) Step {
	if pos, kept := over.node(s.Pos); kept {
		return AddNodeMark{pos, s.Mark}
	}
	return nil
}

// Map implements Step.
func (s RemoveNodeMark) Map(over *Mapping) Step {
	if pos, kept := over.node(s.Pos); kept {
		return RemoveNodeMark{pos, s.Mark}
	}
	return nil
}

// StepMap implements Step.
func (AddNodeMark) StepMap() StepMap { return nil }

// StepMap implements Step.
func (RemoveNodeMark) StepMap() StepMap { return nil }
