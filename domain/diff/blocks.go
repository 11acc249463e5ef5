// Package diff owns the comparison and merging of versions of a page. It pairs
// blocks by id, not position, so a moved block is one change to review.
//
// It may import doc and step, and nothing else of Stet's.
package diff

import (
	"slices"
	"sort"

	"stet/domain/doc"
)

// Kind says what a change does to its block.
type Kind string

// The kinds of change.
const (
	Insert Kind = "insert"
	Update Kind = "update"
	Delete Kind = "delete"
	Move   Kind = "move"
)

// Change names one difference of a Pair, which holds the content. An insert or
// delete takes along the children that come or go with its block.
type Change struct {
	Kind    Kind
	BlockID string
}

// Inverse is the same change in the pair that has its sides swapped.
func (c Change) Inverse() Change {
	switch c.Kind {
	case Insert:
		c.Kind = Delete
	case Delete:
		c.Kind = Insert
	}
	return c
}

// Pair is two versions of a page. It only reads them.
type Pair struct{ Before, After *doc.Outline }

// Compare pairs two versions of a page.
func Compare(before, after *doc.Node) Pair { return CompareEdited(before, doc.NewOutline(after)) }

// CompareEdited is Compare for a version that is already an outline, which the pair takes over.
func CompareEdited(before *doc.Node, after *doc.Outline) Pair {
	p := Pair{doc.NewOutline(before), after}
	p.Before.CountBlank(p.After)
	p.After.CountBlank(p.Before)
	return p
}

// Changes lists the differences in the order of the page. Moving a block past
// its neighbour looks the same as the reverse, so moved may name the blocks
// that are known to have been picked up.
func (p Pair) Changes(moved ...string) []Change {
	walk := changeWalk{Pair: p, moved: slices.Sorted(slices.Values(moved))}
	walk.children(p.Before.Root, p.After.Root)
	return walk.changes
}

type changeWalk struct {
	Pair
	moved   []string // sorted
	changes []Change
}

// children compares what one block holds on both sides. before is nil for a new block.
func (w *changeWalk) children(before, after *doc.Block) {
	var passed *doc.Block // the first child of before that is still to be looked at
	if before != nil {
		passed = before.First
	}
	stays := w.staying(before, after)
	for i, block := 0, after.First; block != nil; i, block = i+1, block.Next {
		old := w.old(block, passed)
		switch {
		case old == nil && before != nil:
			passed = w.deletedRun(passed)
			w.add(Insert, block)
		case old != nil && (stays == nil || stays[i]):
			w.deletedUntil(passed, old)
			passed = old.Next
		case old != nil:
			w.add(Move, block)
		}
		if old != nil && old.Node() == block.Node() {
			continue
		}
		if old != nil && !old.Node().SameOwn(block.Node()) {
			w.add(Update, block)
		}
		w.children(old, block)
	}
	w.deletedUntil(passed, nil)
}

// old finds a block in Before. Most are where they were, which spares looking them up.
func (w *changeWalk) old(block, expected *doc.Block) *doc.Block {
	if expected != nil && expected.ID == block.ID {
		return expected
	}
	return w.Before.Find(block.ID)
}

func (w *changeWalk) add(kind Kind, block *doc.Block) {
	w.changes = append(w.changes, Change{kind, block.ID})
}

// deletedRun lets what goes be read before what takes its place.
func (w *changeWalk) deletedRun(block *doc.Block) *doc.Block {
	for ; block != nil && w.After.Find(block.ID) == nil; block = block.Next {
		w.add(Delete, block)
	}
	return block
}

func (w *changeWalk) deletedUntil(block, end *doc.Block) {
	for ; block != end; block = block.Next {
		if w.After.Find(block.ID) == nil {
			w.add(Delete, block)
		}
	}
}

// staying says which children of after did not move. It is nil if none did.
func (w *changeWalk) staying(before, after *doc.Block) []bool {
	order := make([]int, 0, len(after.Node().Content))
	inOrder, last := true, -1
	var expected *doc.Block
	if before != nil {
		expected = before.First
	}
	for block := after.First; block != nil; block = block.Next {
		pos := -1
		if old := w.old(block, expected); old != nil {
			if old.Parent == before {
				pos, expected = old.Pos, old.Next
			}
			inOrder, last = inOrder && pos > last, pos
		}
		order = append(order, pos)
	}
	if inOrder {
		return nil
	}
	unpicked := slices.Clone(order)
	for i, block := 0, after.First; block != nil; i, block = i+1, block.Next {
		if _, picked := slices.BinarySearch(w.moved, block.ID); picked {
			unpicked[i] = -1
		}
	}
	stays := longestRise(unpicked)
	putBack(order, stays)
	return stays
}

// putBack counts a block as staying if it was picked up and set down where it was.
func putBack(order []int, stays []bool) {
	ceiling := make([]int, len(order))
	next := doc.MaxSize
	for i, pos := range slices.Backward(order) {
		if ceiling[i] = next; stays[i] {
			next = pos
		}
	}
	floor := -1
	for i, pos := range order {
		if stays[i] = stays[i] || pos > floor && pos < ceiling[i]; stays[i] {
			floor = pos
		}
	}
}

// longestRise picks as many values as can be had in rising order, and no negative one.
func longestRise(values []int) []bool {
	var ends []int // ends[n] is where the lowest-ending rise of n+1 values ends
	previous := make([]int, len(values))
	for i, value := range values {
		if value < 0 {
			continue
		}
		n := sort.Search(len(ends), func(n int) bool { return values[ends[n]] >= value })
		if previous[i] = -1; n > 0 {
			previous[i] = ends[n-1]
		}
		if n == len(ends) {
			ends = append(ends, i)
		}
		ends[n] = i
	}
	picked := make([]bool, len(values))
	if len(ends) > 0 {
		for i := ends[len(ends)-1]; i >= 0; i = previous[i] {
			picked[i] = true
		}
	}
	return picked
}

// Sides returns what a change is about, before and after. The side on which
// its block does not exist is nil.
func (p Pair) Sides(c Change) (before, after *doc.Node) {
	old, block := p.Before.Find(c.BlockID), p.After.Find(c.BlockID)
	switch c.Kind {
	case Insert:
		return nil, shown(block, p.Before)
	case Delete:
		return shown(old, p.After), nil
	case Move:
		return old.Node(), block.Node()
	}
	return old.Own(), block.Own()
}

// shown is a block that came or went. A table whose rows all moved keeps them, as it cannot be drawn with none.
func shown(block *doc.Block, other *doc.Outline) *doc.Node {
	if n := without(block, other); !hollow(n) {
		return n
	}
	return block.Node()
}

// without returns a block less the descendants that any of the pages has.
func without(block *doc.Block, pages ...*doc.Outline) *doc.Node {
	var children []*doc.Node
	for child := block.First; child != nil; child = child.Next {
		if !slices.ContainsFunc(pages, func(page *doc.Outline) bool { return page.Find(child.ID) != nil }) {
			children = append(children, without(child, pages...))
		}
	}
	children = slices.DeleteFunc(children, hollow)
	return block.Node().WithChildren(children)
}

func hollow(n *doc.Node) bool { return n.Type == doc.Table && len(n.Content) == 0 }
