package step

import "stet/domain/doc"

// A place is a position with the nodes around it, from the page inwards.
type place []level

type level struct {
	node   *doc.Node
	start  int // where the node's content starts
	index  int // the child that holds the position, or follows it
	offset int // where that child starts
}

// resolve finds a position, which must not be negative.
func resolve(page *doc.Node, pos int) (place, error) { return place{{node: page}}.forward(pos) }

func resolveRange(page *doc.Node, from, to int) (start, end place, err error) {
	if start, err = resolve(page, from); err == nil {
		end, err = start.forward(to)
	}
	return start, end, err
}

// forward finds a later position without passing again the blocks that lie before p.
func (p place) forward(pos int) (place, error) {
	if pos > p[0].node.ContentSize() {
		return nil, outside(pos)
	}
	shared := p.sharedDepth(pos)
	found := append(make(place, 0, len(p)+3), p[:shared]...)
	for at := p[shared]; ; {
		child := at.seek(pos)
		found = append(found, at)
		switch {
		case at.offset == pos:
			return found, nil
		case child.Type == doc.Text:
			if _, whole := child.ByteOffset(pos - at.offset); !whole {
				return nil, invalid("position %d is in the middle of a character", pos)
			}
			return found, nil
		}
		at = level{node: child, start: at.offset + 1, offset: at.offset + 1}
	}
}

// seek moves on to the first child that ends behind pos, and returns it if there is one.
func (l *level) seek(pos int) *doc.Node {
	offset := l.offset
	for i, child := range l.node.Content[l.index:] {
		if offset+child.Size() > pos {
			l.index, l.offset = l.index+i, offset
			return child
		}
		offset += child.Size()
	}
	l.index, l.offset = len(l.node.Content), offset
	return nil
}

func (p place) depth() int { return len(p) - 1 }

// sharedDepth is the depth of the innermost node that also holds a later position.
func (p place) sharedDepth(pos int) int {
	depth := p.depth()
	for depth > 0 && pos > p[depth].start+p[depth].node.ContentSize() {
		depth--
	}
	return depth
}

// with returns the page with another node in the place of the one at that depth.
func (p place) with(depth int, node *doc.Node) *doc.Node {
	for depth--; depth >= 0; depth-- {
		node = p[depth].node.WithChild(p[depth].index, node)
	}
	return node
}

// sliceTo returns what lies between the place, which is at from, and a later one.
func (p place) sliceTo(end place, from, to int) Slice {
	depth := p.sharedDepth(to)
	at := p[depth]
	return Slice{cut(at.node.Content[at.index:], from-at.offset, to-at.offset), p.depth() - depth, end.depth() - depth}
}

// crossesContent reports whether more than the closings and then the openings
// of nodes lie between the place, which is at from, and to. As in the editor, a
// place inside a text counts as its end; both sides must drop the same steps.
func (p place) crossesContent(from, to int) bool {
	following := func(depth int) []*doc.Node {
		at := p[depth]
		if at.offset == from {
			return at.node.Content[at.index:]
		}
		return at.node.Content[at.index+1:]
	}
	depth := p.depth()
	left := to - from
	for left > 0 && depth > 0 && len(following(depth)) == 0 {
		depth--
		left--
	}
	for next := following(depth); left > 0; left-- {
		if len(next) == 0 || next[0].Type.Leaf {
			return true
		}
		next = next[0].Content
	}
	return false
}

// nodeAt returns the node that starts at pos, with the place in front of it. Text does not count.
func nodeAt(page *doc.Node, pos int) (*doc.Node, place, error) {
	p, err := resolve(page, pos)
	if err != nil {
		return nil, nil, err
	}
	at := p[p.depth()]
	if at.index == len(at.node.Content) || at.node.Content[at.index].Type == doc.Text {
		return nil, nil, invalid("no block or inline node starts at position %d", pos)
	}
	return at.node.Content[at.index], p, nil
}
