package step

import "stet/domain/doc"

// Replace puts a slice in the stead of a range. With Structure it may only
// remove the edges of nodes, so that a join or split never takes text that
// someone else has put there since.
type Replace struct {
	From, To  int
	Slice     Slice
	Structure bool
}

func (s Replace) check() error {
	if err := checkPositions(s.From, s.To); err != nil {
		return err
	}
	return s.Slice.check()
}

// Apply implements Step.
func (s Replace) Apply(page *doc.Node) (*doc.Node, error) {
	if err := s.check(); err != nil {
		return nil, err
	}
	from, to, err := resolveRange(page, s.From, s.To)
	if err != nil {
		return nil, err
	}
	if s.Structure && from.crossesContent(s.From, s.To) {
		return nil, overwrites()
	}
	return s.between(from, to)
}

func overwrites() error { return invalid("a change of structure would overwrite content") }

func (s Replace) between(from, to place) (*doc.Node, error) {
	sliceDepth := from.depth() - s.Slice.OpenStart
	if sliceDepth < 0 || sliceDepth != to.depth()-s.Slice.OpenEnd {
		return nil, invalid("a slice open by %d and %d levels does not fit between depths %d and %d",
			s.Slice.OpenStart, s.Slice.OpenEnd, from.depth(), to.depth())
	}
	depth := min(sliceDepth, from.sharedDepth(s.To))
	content := s.Slice.Content
	for d := sliceDepth; d > depth; d-- {
		content = []*doc.Node{from[d].node.WithContent(content)}
	}
	at := from[depth]
	before, behind := at.outside(s.From, s.To)
	content, err := join(before, content, from.depth()-depth)
	if err != nil {
		return nil, err
	}
	if content, err = join(content, behind, to.depth()-depth); err != nil {
		return nil, err
	}
	node := at.node.WithContent(content)
	if err := checkRange(node, depth, s.From-at.start, s.From-at.start+s.Slice.Size()); err != nil {
		return nil, err
	}
	page := from.with(depth, node)
	if page.Size() > doc.MaxSize {
		return nil, page.CheckShallow(0)
	}
	return page, nil
}

// checkRange checks a node, and all in it that reaches into or across a range of its content.
func checkRange(node *doc.Node, depth, from, to int) error {
	if err := node.CheckShallow(depth); err != nil {
		return err
	}
	for _, child := range node.Content {
		if to <= 0 {
			break
		}
		if from < child.Size() {
			if err := checkRange(child, depth+1, from-1, to-1); err != nil {
				return err
			}
		}
		from, to = from-child.Size(), to-child.Size()
	}
	return nil
}

// Invert implements Step.
func (s Replace) Invert(before *doc.Node) Step {
	return Replace{From: s.From, To: s.From + s.Slice.Size(), Slice: sliceOf(before, s.From, s.To)}
}

func sliceOf(page *doc.Node, from, to int) Slice {
	start, end, err := resolveRange(page, from, to)
	if err != nil {
		return Slice{}
	}
	return start.sliceTo(end, from, to)
}

// Map implements Step.
func (s Replace) Map(over *Mapping) Step {
	from, to, gone := over.span(s.From, s.To)
	if gone {
		return nil
	}
	s.From, s.To = from, max(from, to)
	return s
}

// StepMap implements Step.
func (s Replace) StepMap() StepMap { return StepMap{{s.From, s.To - s.From, s.Slice.Size()}} }
