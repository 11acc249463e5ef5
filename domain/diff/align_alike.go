package diff

import (
	"hash/crc32"
	"slices"
	"strings"

	"stet/domain/doc"
)

const (
	// alike is the share of words that two blocks must have in common to count as one that was edited.
	alike = 0.4
	// muchAlike is that share for blocks that do not stand between the same neighbours.
	muchAlike = 0.65
	// reach is how many blocks of each side are weighed against one another. Longer stretches are halved, which keeps the cost linear.
	reach = 96
)

// pairAlike picks the pairs that keep their order and have most in common over all.
func (a *aligner) pairAlike(oldFrom, oldTo, newFrom, newTo int) {
	olds, news := oldTo-oldFrom, newTo-newFrom
	if olds == 0 || news == 0 {
		return
	}
	if min(olds, news) > reach {
		a.pairAlike(oldFrom, oldFrom+olds/2, newFrom, newFrom+news/2)
		a.pairAlike(oldFrom+olds/2, oldTo, newFrom+news/2, newTo)
		return
	}
	bags := make([]bag, news)
	for n := range bags {
		bags[n] = newBag(a.news[newFrom+n].node)
	}
	// best[old][n] is the most that the blocks from those two on can have in common.
	best := make([][]float32, olds+1)
	best[olds] = make([]float32, news+1)
	for old := olds - 1; old >= 0; old-- {
		best[old] = make([]float32, news+1)
		words := newBag(a.olds[oldFrom+old].node)
		for n := news - 1; n >= 0; n-- {
			best[old][n] = max(best[old+1][n], best[old][n+1])
			if !a.taken[oldFrom+old] && a.partners[newFrom+n] < 0 && a.olds[oldFrom+old].class == a.news[newFrom+n].class {
				if share := words.share(bags[n]); share > alike {
					best[old][n] = max(best[old][n], share+best[old+1][n+1])
				}
			}
		}
	}
	for old, n := 0, 0; old < olds && n < news; {
		switch best[old][n] {
		case best[old+1][n]:
			old++
		case best[old][n+1]:
			n++
		default:
			a.pair(oldFrom+old, newFrom+n)
			old, n = old+1, n+1
		}
	}
}

// pairMoved pairs blocks that were moved and edited, or moved and have a twin, so that
// they keep their comments. What comes or goes with its parent is no change of its own, and is left.
func (a *aligner) pairMoved() {
	var left []int
	for old, block := range a.olds {
		if !a.taken[old] && block.node.Type != doc.Table {
			left = append(left, old)
		}
	}
	if len(left) == 0 || !slices.Contains(a.partners, -1) {
		return
	}
	bags := make([]bag, len(left))
	for i, old := range left {
		bags[i] = newBag(a.olds[old].node)
	}
	for n, block := range a.news {
		if a.partners[n] >= 0 || block.parent >= 0 && a.partners[block.parent] < 0 {
			continue
		}
		// Only so many are weighed, from about the same part of the page.
		from := max(0, min(n*len(left)/len(a.news)-reach/2, len(left)-reach))
		words, best, most := newBag(block.node), -1, float32(muchAlike)
		for i := from; i < min(from+reach, len(left)); i++ {
			old := a.olds[left[i]]
			if a.taken[left[i]] || old.class != block.class || old.node.Type != block.node.Type || old.parent >= 0 && !a.taken[old.parent] {
				continue
			}
			if share := words.share(bags[i]); share > most {
				best, most = left[i], share
			}
		}
		if best >= 0 {
			a.pair(best, n)
		}
	}
}

// Alike reports whether two pages share enough words for one to be the other, edited.
func Alike(a, b *doc.Node) bool {
	wordsOf := func(page *doc.Node) (words bag) {
		for _, block := range flatten(nil, page.Children(), -1) {
			words = append(words, newBag(block.node)...)
		}
		slices.Sort(words)
		return words
	}
	one, other := wordsOf(a), wordsOf(b)
	return len(one) == 0 || one.share(other) > alike
}

// bag is the words of a block, hashed and sorted.
type bag []uint32

func newBag(block *doc.Node) (words bag) {
	for _, word := range tokenize([]*doc.Node{doc.NewText(strings.ToLower(firstRow(block).OwnText()), nil)}).texts {
		if strings.TrimSpace(word) != "" {
			words = append(words, crc32.ChecksumIEEE([]byte(word)))
		}
	}
	slices.Sort(words)
	return words
}

func (b bag) share(other bag) float32 {
	common := 0
	for i, j := 0, 0; i < len(b) && j < len(other); {
		switch {
		case b[i] < other[j]:
			i++
		case b[i] > other[j]:
			j++
		default:
			common, i, j = common+1, i+1, j+1
		}
	}
	return float32(2*common) / float32(max(len(b)+len(other), 1))
}
