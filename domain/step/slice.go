package step

import (
	"slices"

	"stet/domain/doc"
)

// Slice is a piece cut from a page. Its first OpenStart levels lack their
// opening and its last OpenEnd levels their closing: there it joins what it is
// put next to.
type Slice struct {
	Content            []*doc.Node
	OpenStart, OpenEnd int
}

// Size is the number of positions that the slice adds to a page.
func (s Slice) Size() int { return doc.SizeOf(s.Content) - s.OpenStart - s.OpenEnd }

func (s Slice) check() error {
	if slices.Contains(s.Content, nil) {
		return invalid("a slice's content must be nodes")
	}
	first := func([]*doc.Node) int { return 0 }
	last := func(nodes []*doc.Node) int { return len(nodes) - 1 }
	if !opens(s.Content, s.OpenStart, first) || !opens(s.Content, s.OpenEnd, last) {
		return invalid("the slice's content cannot be open by %d and %d levels", s.OpenStart, s.OpenEnd)
	}
	return nil
}

// opens reports whether nodes have that many levels along one edge.
func opens(nodes []*doc.Node, levels int, edge func([]*doc.Node) int) bool {
	for ; levels > 0 && len(nodes) > 0 && !nodes[edge(nodes)].Type.Leaf; levels-- {
		nodes = nodes[edge(nodes)].Content
	}
	return levels == 0
}

func (s Slice) holdsBlocks() bool {
	return slices.ContainsFunc(s.Content, func(n *doc.Node) bool { return !n.Type.Inline })
}

// splice puts nodes in the stead of a range of the slice whose ends have one parent.
func (s Slice) splice(from, to int, nodes []*doc.Node) (Slice, error) {
	// Any textblock serves to hold the content: it joins text, and is never checked.
	holder := doc.New(doc.Paragraph, nil, s.Content...)
	from, to = from+s.OpenStart, to+s.OpenStart
	p, err := resolve(holder, from)
	if err != nil {
		return Slice{}, err
	}
	at := p[p.depth()]
	before, behind := at.outside(from, to)
	s.Content = p.with(p.depth(), at.node.WithContent(slices.Concat(before, nodes, behind))).Content
	return s, nil
}

// outside returns the node's content before from, which is the level's position, and behind to.
func (l level) outside(from, to int) (before, behind []*doc.Node) {
	rest := l.node.Content[l.index:]
	before = append(slices.Clip(l.node.Content[:l.index]), cut(rest, 0, from-l.offset)...)
	return before, cut(rest, to-l.offset, l.node.ContentSize())
}

// cut returns the nodes between two positions, trimming those that stand across either.
func cut(nodes []*doc.Node, from, to int) []*doc.Node {
	if from >= to {
		return nil
	}
	var kept []*doc.Node
	for i := 0; i < len(nodes) && to > 0; i++ {
		switch n := nodes[i]; {
		case from >= n.Size():
		case from <= 0 && to >= n.Size():
			kept = append(kept, n)
		case n.Type == doc.Text:
			kept = append(kept, doc.CutInline(nodes[i:i+1], from, to)...)
		default:
			kept = append(kept, n.WithContent(cut(n.Content, from-1, to-1)))
		}
		from, to = from-nodes[i].Size(), to-nodes[i].Size()
	}
	return kept
}

// join sets two lists of nodes side by side, and makes one of the nodes that
// meet, so many levels down. The left one keeps its type and attributes.
func join(left, right []*doc.Node, levels int) ([]*doc.Node, error) {
	if levels == 0 {
		return slices.Concat(left, right), nil
	}
	last, first := left[len(left)-1], right[0]
	if !last.Type.Start.Overlaps(first.Type.Start) {
		return nil, invalid("%s cannot be joined to %s", first.Type.Name, last.Type.Name)
	}
	content, err := join(last.Content, first.Content, levels-1)
	if err != nil {
		return nil, err
	}
	return slices.Concat(left[:len(left)-1], []*doc.Node{last.WithContent(content)}, right[1:]), nil
}
