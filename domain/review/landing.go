package review

import (
	"stet/domain/diff"
	"stet/domain/doc"
)

// landing finds where on the present page to show a block of another version of it.
type landing struct {
	page  *doc.Outline
	kinds map[diff.Change]bool
	found map[*doc.Block]int
}

func newLanding(page *doc.Outline, changes []*Change) *landing {
	l := &landing{page: page, kinds: map[diff.Change]bool{}, found: map[*doc.Block]int{}}
	for _, c := range changes {
		l.kinds[c.inPair()] = true
	}
	return l
}

func (l *landing) of(b *doc.Block) int {
	pos, known := l.found[b]
	if !known {
		pos = l.find(b)
		l.found[b] = pos
	}
	return pos
}

func (l *landing) find(b *doc.Block) int {
	if b.Prev != nil {
		if prev := l.staying(b.Prev); prev != nil {
			return l.pastDeleted(prev.Pos+prev.Node().Size(), prev.Next)
		}
		return l.of(b.Prev)
	}
	parent := l.page.Root
	if b.Parent.Parent != nil {
		parent = l.staying(b.Parent)
	}
	switch {
	case parent == nil:
		return l.of(b.Parent)
	case parent.First != nil:
		return l.pastDeleted(parent.First.Pos, parent.First)
	case parent.Type().HasChildren():
		return parent.Pos + parent.Node().Size() - 1
	}
	return parent.Pos + parent.Node().Size()
}

func (l *landing) staying(b *doc.Block) *doc.Block {
	if l.kinds[diff.Change{Kind: diff.Move, BlockID: b.ID}] {
		return nil
	}
	return l.page.Find(b.ID)
}

// pastDeleted lets the old be read before the new.
func (l *landing) pastDeleted(pos int, next *doc.Block) int {
	for ; next != nil && l.kinds[diff.Change{Kind: diff.Delete, BlockID: next.ID}]; next = next.Next {
		pos = next.Pos + next.Node().Size()
	}
	return pos
}
