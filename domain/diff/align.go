package diff

import (
	"slices"
	"strconv"

	"stet/domain/doc"
)

// Align gives blocks that come from Markdown the ids and metadata of the old
// blocks that they continue: first those that are the same, wherever they now
// stand, then those that are alike and stand between the same neighbours,
// then those that are much alike anywhere.
func Align(olds, news []*doc.Node) []*doc.Node {
	a := aligner{olds: flatten(nil, olds, -1), news: flatten(nil, news, -1)}
	a.partners = slices.Repeat([]int{-1}, len(a.news))
	a.taken = make([]bool, len(a.olds))
	a.pairEqual(0, len(a.olds), 0, len(a.news), true)
	a.eachGap(func(oldFrom, oldTo, newFrom, newTo int) { a.pairEqual(oldFrom, oldTo, newFrom, newTo, false) })
	a.eachGap(a.pairAlike)
	a.pairMoved()
	a.eachGap(a.pairInOrder)
	a.bequeath()
	next := 0
	return a.rebuild(news, &next)
}

type aligner struct {
	olds, news []flatBlock
	partners   []int // for each new block, its old one or -1
	taken      []bool
	heirs      map[int]*doc.Node // new blocks that take the metadata of an old one, but not its id
}

type flatBlock struct {
	node   *doc.Node
	class  string // only blocks of one class can be partners
	key    string // equal for equal content
	parent int    // its index, or -1 at the top
}

func flatten(flat []flatBlock, blocks []*doc.Node, parent int) []flatBlock {
	for _, n := range blocks {
		class, text := Family(n.Type).Name, n.OwnText()
		switch n.Type {
		case doc.Table:
			class, text = class+strconv.Itoa(len(n.Content[0].Content)), n.Content[0].OwnText()
		case doc.TableRow:
			class += strconv.Itoa(len(n.Content))
		case doc.FrontMatter:
			text = "" // a page has only one
		case doc.Image:
			text = n.Str("src")
		}
		flat = flatten(append(flat, flatBlock{n, class, class + " " + n.BlockType() + " " + text, parent}), n.Children(), len(flat))
	}
	return flat
}

// pairEqual pairs equal blocks in order. With onlyUnique it leaves those that occur twice on a side.
func (a *aligner) pairEqual(oldFrom, oldTo, newFrom, newTo int, onlyUnique bool) {
	olds, counts := map[string][]int{}, map[string]int{}
	for i := oldFrom; i < oldTo; i++ {
		if !a.taken[i] {
			olds[a.olds[i].key] = append(olds[a.olds[i].key], i)
		}
	}
	for _, block := range a.news[newFrom:newTo] {
		counts[block.key]++
	}
	for i := newFrom; i < newTo; i++ {
		key := a.news[i].key
		if equal := olds[key]; a.partners[i] < 0 && len(equal) > 0 && (!onlyUnique || len(equal) == 1 && counts[key] == 1) {
			a.pair(equal[0], i)
			olds[key] = equal[1:]
		}
	}
}

func (a *aligner) pair(old, n int) { a.partners[n], a.taken[old] = old, true }

// eachGap visits the stretches between the paired blocks that have kept their order.
func (a *aligner) eachGap(visit func(oldFrom, oldTo, newFrom, newTo int)) {
	oldFrom, newFrom := 0, 0
	for i, stays := range longestRise(a.partners) {
		if stays {
			visit(oldFrom, a.partners[i], newFrom, i)
			oldFrom, newFrom = a.partners[i]+1, i+1
		}
	}
	visit(oldFrom, len(a.olds), newFrom, len(a.news))
}

// pairInOrder takes as many blocks as before, of the same types, to be those blocks, however much was rewritten.
func (a *aligner) pairInOrder(oldFrom, oldTo, newFrom, newTo int) {
	if !slices.EqualFunc(a.olds[oldFrom:oldTo], a.news[newFrom:newTo], func(old, n flatBlock) bool {
		return old.class == n.class && old.node.Type == n.node.Type
	}) {
		return
	}
	for old, n := oldFrom, newFrom; old < oldTo; old, n = old+1, n+1 {
		if !a.taken[old] && a.partners[n] < 0 {
			a.pair(old, n)
		}
	}
}

func (a *aligner) rebuild(blocks []*doc.Node, next *int) []*doc.Node {
	aligned := make([]*doc.Node, len(blocks))
	for i, n := range blocks {
		if partner := a.partners[*next]; partner >= 0 {
			n = n.WithMetaOf(a.olds[partner].node)
		} else if old := a.heirs[*next]; old != nil {
			n = n.WithMetaOf(old).WithAttr("id", nil)
		}
		*next++
		aligned[i] = n.WithChildren(a.rebuild(n.Children(), next))
	}
	return aligned
}
