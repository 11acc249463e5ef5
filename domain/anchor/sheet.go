package anchor

import (
	"slices"
	"sort"
	"unicode"
	"unicode/utf16"

	"stet/domain/doc"
)

// Sheet is one version of a page, read by position. It indexes only what is asked of it, and is for one goroutine.
type Sheet struct {
	page   *doc.Node
	starts map[*doc.Node][]int // of the children of a node that has many
	byID   map[string]block
}

// NewSheet costs nothing until it is read.
func NewSheet(page *doc.Node) *Sheet { return &Sheet{page: page} }

// block is the node that carries a block's id and own text.
type block struct {
	id   string
	head *doc.Node
	pos  int
}

// inside is the range of the block's text or, if it has none, of its node.
func (b block) inside() (from, to int) {
	if b.head.ContentSize() == 0 {
		return b.pos, b.pos + b.head.Size()
	}
	return b.pos + 1, b.pos + b.head.Size() - 1
}

// seek returns the last child that starts at or before an offset in a node's content, with its own offset.
func (s *Sheet) seek(n *doc.Node, offset int) (index, start int) {
	const many = 32
	if len(n.Content) < many || offset <= 0 {
		return 0, 0
	}
	starts := s.starts[n]
	if starts == nil {
		starts = make([]int, len(n.Content))
		for i, child := range n.Content[:len(starts)-1] {
			starts[i+1] = starts[i] + child.Size()
		}
		if s.starts == nil {
			s.starts = map[*doc.Node][]int{}
		}
		s.starts[n] = starts
	}
	index = sort.SearchInts(starts, offset+1) - 1
	return index, starts[index]
}

// walk visits the nodes that overlap a range, down to textblocks. The content of parent begins at pos.
func (s *Sheet) walk(parent *doc.Node, pos, from, to int, visit func(*doc.Node, int)) {
	first, start := s.seek(parent, from-pos)
	pos += start
	for _, n := range parent.Content[first:] {
		if pos >= to {
			return
		}
		if pos+n.Size() > from {
			if visit(n, pos); !n.Type.InlineContent {
				s.walk(n, pos+1, from, to, visit)
			}
		}
		pos += n.Size()
	}
}

// leaves visits textblocks, and blocks without content.
func (s *Sheet) leaves(from, to int, visit func(*doc.Node, int)) {
	s.walk(s.page, 0, from, to, func(n *doc.Node, pos int) {
		if n.Type.InlineContent || n.Type.Leaf {
			visit(n, pos)
		}
	})
}

func (s *Sheet) heads(from, to int, visit func(block)) {
	s.walk(s.page, 0, from, to, func(n *doc.Node, pos int) {
		if n.Head() == n && n.ID() != "" {
			visit(block{n.ID(), n, pos})
		}
	})
}

func (s *Sheet) blockAt(pos int) (innermost block) {
	s.heads(pos, pos+1, func(b block) { innermost = b })
	return innermost
}

func (s *Sheet) find(id string) (block, bool) {
	if s.byID == nil {
		s.byID = make(map[string]block, len(s.page.Content))
		s.heads(0, s.page.ContentSize(), func(b block) { s.byID[b.id] = b })
	}
	b, found := s.byID[id]
	return b, found
}

// text has a unit for each position of a range, which may reach outside the page.
func (s *Sheet) text(from, to int) flat {
	units := slices.Repeat([]uint16{edge}, to-from)
	put := func(pos int, unit rune) {
		if pos >= from && pos < to {
			units[pos-from] = uint16(unit)
		}
	}
	s.leaves(from, to, func(textblock *doc.Node, pos int) {
		if textblock.Type.Leaf {
			put(pos, object)
		}
		pos++
		for _, n := range textblock.Content {
			if n.Type != doc.Text && n.Type != doc.HardBreak {
				put(pos, object)
			} else if pos < to && pos+n.Size() > from {
				at := pos
				for _, r := range n.Text {
					if r > 0xFFFF {
						var high rune
						high, r = utf16.EncodeRune(r)
						put(at, high)
						at++
					}
					put(at, r)
					at++
				}
			}
			pos += n.Size()
		}
	})
	return flatten(units)
}

// trimmed leaves out the spaces and edges at the ends of a range.
func (s *Sheet) trimmed(from, to int) (int, int) {
	text, start, end := s.text(from, to), 0, to-from
	for start < end && unicode.IsSpace(text.at(start)) {
		start++
	}
	for start < end && unicode.IsSpace(text.at(end-1)) {
		end--
	}
	return from + start, from + end
}

func (s *Sheet) trace(a *Anchor) *Trace {
	b := s.blockAt(a.From)
	trace := &Trace{Block: b.id, Offset: a.From - b.pos}
	if size := a.To - a.From; size <= 2*MaxWords {
		text := s.text(a.From-contextSize, a.To+contextSize)
		trace.Text, trace.Before, trace.After = text.cut(contextSize, contextSize+size), text.lineBefore(contextSize), text.lineAfter(contextSize+size)
	}
	return trace
}
