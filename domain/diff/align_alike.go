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

// Alike reports whether two pages share enough words for one to be the other, edited.
func Alike(a, b *doc.Node) bool {
	wordsOf := func(page *doc.Node) (words bag) {
		for _, block := range flatten(nil, page.Children()) {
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
	if block.Type == doc.Table {
		block = block.Content[0]
	}
	for _, word := range tokenize([]*doc.Node{doc.NewText(strings.ToLower(block.OwnText()), nil)}).texts {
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
