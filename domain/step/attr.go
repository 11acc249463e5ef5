package step

import "stet/domain/doc"

// Attr sets one attribute of the node that starts at Pos. Value is of a kind that doc.Attrs takes.
type Attr struct {
	Pos   int
	Name  string
	Value any
}

func (s Attr) check() error { return checkPositions(s.Pos) }

// Apply implements Step.
func (s Attr) Apply(page *doc.Node) (*doc.Node, error) {
	if err := s.check(); err != nil {
		return nil, err
	}
	node, p, err := nodeAt(page, s.Pos)
	if err != nil {
		return nil, err
	}
	if err := node.Type.CheckAttr(s.Name, s.Value); err != nil {
		return nil, err
	}
	return p.with(p.depth()+1, node.WithAttr(s.Name, s.Value)), nil
}

// Invert implements Step.
func (s Attr) Invert(before *doc.Node) Step {
	if node, _, err := nodeAt(before, s.Pos); err == nil {
		s.Value = node.Attr(s.Name)
	}
	return s
}

// Map implements Step.
func (s Attr) Map(over *Mapping) Step {
	if pos, kept := over.node(s.Pos); kept {
		return Attr{pos, s.Name, s.Value}
	}
	return nil
}

// StepMap implements Step.
func (Attr) StepMap() StepMap { return nil }
