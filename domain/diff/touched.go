package diff

import (
	"slices"

	"stet/domain/doc"
)

// Touched lists the blocks that an edit wrote or removed; not those that it only
// moved. It passes over what the two versions share, so a keystroke costs next to nothing.
func Touched(before, after *doc.Node) (ids []string) {
	olds, news := before.Content, after.Content
	for {
		for len(olds) > 0 && len(news) > 0 && olds[0] == news[0] {
			olds, news = olds[1:], news[1:]
		}
		for len(olds) > 0 && len(news) > 0 && olds[len(olds)-1] == news[len(news)-1] {
			olds, news = olds[:len(olds)-1], news[:len(news)-1]
		}
		if len(olds) != 1 || len(news) != 1 || olds[0].ID() != news[0].ID() {
			break
		}
		if !olds[0].SameOwn(news[0]) {
			ids = append(ids, news[0].ID())
		}
		olds, news = olds[0].Children(), news[0].Children()
	}
	gone := map[string]*doc.Node{}
	eachBlock(olds, func(old *doc.Node) { gone[old.ID()] = old })
	eachBlock(news, func(n *doc.Node) {
		if old := gone[n.ID()]; old == nil || !old.SameOwn(n) {
			ids = append(ids, n.ID())
		}
		delete(gone, n.ID())
	})
	eachBlock(olds, func(old *doc.Node) {
		if gone[old.ID()] != nil {
			ids = append(ids, old.ID())
		}
	})
	return slices.DeleteFunc(ids, func(id string) bool { return !doc.ValidID(id) })
}

func eachBlock(blocks []*doc.Node, visit func(*doc.Node)) {
	for _, n := range blocks {
		visit(n)
		eachBlock(n.Children(), visit)
	}
}
