package excerpt

import (
	"bytes"
	"cmp"
	"iter"
	"slices"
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
	having := make([][]int, len(terms))
	var text []byte
	for i, b := range blocks {
		text = b.AppendText(append(append(text[:0], b.Heading...), ' '))
		// Folding only ASCII is several times faster on a long Chinese page, and this is only a ranking.
		for at, c := range text {
			if 'A' <= c && c <= 'Z' {
				text[at] = c + 'a' - 'A'
			}
		}
		for t, term := range terms {
			if bytes.Contains(text, []byte(term)) {
				having[t] = append(having[t], i)
			}
		}
	}
	scores := make([]float64, len(blocks))
	for _, indexes := range having {
		for _, i := range indexes {
			scores[i] += 1 / float64(len(indexes)+3)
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
