package excerpt

import (
	"bytes"
	"cmp"
	"iter"
	"slices"
	"sync"
)

// Fit returns the blocks that fit a budget of tokens and a number, in the page's order.
// If not all do, it prefers those that have the terms, and then the first that it is given.
func Fit(blocks []Block, terms []string, budget, most int) []Block {
	kept := take(slices.Values(blocks), budget, most)
	if len(kept) < len(blocks) && len(terms) > 0 {
		kept = take(rank(blocks, terms), budget, most)
	}
	slices.SortFunc(kept, func(a, b Block) int { return cmp.Compare(a.Number, b.Number) })
	return kept
}

// take stops where the budget ends, but passes over a block that could never fit.
func take(blocks iter.Seq[Block], budget, most int) (kept []Block) {
	left := budget
	for b := range blocks {
		cost := Tokens(b.Text()) + lineTokens
		if cost > budget {
			continue
		}
		if left -= cost; left < 0 || len(kept) == most {
			break
		}
		kept = append(kept, b)
	}
	return kept
}

// rank counts a rare term for more than a common one, and a heading's terms for the blocks under it.
func rank(blocks []Block, terms []string) iter.Seq[Block] {
	// A person waits for this before the model can begin, so a long page is read in parts at once.
	const part = 1000
	has := make([]bool, len(blocks)*len(terms))
	var reading sync.WaitGroup
	for from := 0; from < len(blocks); from += part {
		reading.Go(func() { find(blocks[from:min(from+part, len(blocks))], terms, has[from*len(terms):]) })
	}
	reading.Wait()
	counts, scores := make([]int, len(terms)), make([]float64, len(blocks))
	for at, found := range has {
		if found {
			counts[at%len(terms)]++
		}
	}
	for at, found := range has {
		if found {
			scores[at/len(terms)] += 1 / float64(counts[at%len(terms)]+3)
		}
	}
	var order []int
	for i, score := range scores {
		if score > 0 {
			order = append(order, i)
		}
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(cmp.Compare(scores[b], scores[a]), a-b) })
	return func(yield func(Block) bool) {
		for _, i := range order {
			if !yield(blocks[i]) {
				return
			}
		}
		for i, b := range blocks {
			if scores[i] == 0 && !yield(b) {
				return
			}
		}
	}
}

// find notes, block by block, which of the terms each has.
func find(blocks []Block, terms []string, has []bool) {
	wanted := make([][]byte, len(terms))
	for t, term := range terms {
		wanted[t] = []byte(term)
	}
	var text []byte
	for i, b := range blocks {
		text = b.AppendText(append(append(text[:0], b.Heading...), ' '))
		// Folding only ASCII is several times faster on a long Chinese page, and this is only a ranking.
		for at, c := range text {
			if 'A' <= c && c <= 'Z' {
				text[at] = c + 'a' - 'A'
			}
		}
		for t, term := range wanted {
			has[i*len(terms)+t] = bytes.Contains(text, term)
		}
	}
}
