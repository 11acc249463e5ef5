package draft

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"stet/domain/doc"
	"stet/domain/fault"
	"stet/domain/markdown"
)

const (
	maxCandidates = 5
	excerptRunes  = 40 // on each side of a match
)

// Ambiguous is the refusal of text that stands in several places.
func Ambiguous(text string, matches []Match, advice fault.Words) error {
	refusal := fault.New(fault.AmbiguousMatch, "%.80q stands in %d places; %s", text, len(matches), advice)
	for _, m := range matches[:min(len(matches), 2*maxCandidates)] {
		refusal.Candidates = append(refusal.Candidates, fault.Candidate{BlockID: m.Block.ID, Text: excerpt(m.Before, text, m.After)})
	}
	return refusal
}

// NotOnceInMarkdown is the refusal of a search that stands count times in the page's Markdown. Its candidates are Markdown too, to copy from.
func (d *Draft) NotOnceInMarkdown(search string, count int) error {
	source := func(b *doc.Block) string {
		if b.Type() == doc.Table {
			return "" // its rows speak for it
		}
		return markdown.FormatBlocks([]*doc.Node{b.Own()})
	}
	if count == 0 {
		refusal := fault.New(fault.TextNotFound, "search is not in the page's Markdown; copy it exactly from export_document")
		refusal.Candidates = d.nearest(search, source)
		return refusal
	}
	refusal := fault.New(fault.AmbiguousMatch, "search stands %d times in the page; add text around it", count)
	firstLine, _, _ := strings.Cut(strings.TrimSpace(search), "\n")
	for b := range d.Root.Descendants() {
		if before, after, found := strings.Cut(source(b), firstLine); found {
			refusal.Candidates = append(refusal.Candidates, fault.Candidate{BlockID: b.ID, Text: excerpt(before, firstLine, after)})
		}
		if len(refusal.Candidates) == 2*maxCandidates {
			break
		}
	}
	return refusal
}

func excerpt(before, text, after string) string {
	if runes := []rune(before); len(runes) > excerptRunes {
		before = "…" + string(runes[len(runes)-excerptRunes:])
	}
	rest := []rune(text + after)
	if len(rest) > 3*excerptRunes {
		rest = append(rest[:3*excerptRunes], '…')
	}
	return strings.ReplaceAll(before+string(rest), "\x00", "…")
}

// NotFound is the refusal of text that is not there, with the blocks that come nearest.
func (d *Draft) NotFound(text string) error {
	refusal := fault.New(fault.TextNotFound, "%.80q was not found; it must match exactly, without Markdown, within one block", text)
	refusal.Candidates = d.nearest(text, (*doc.Block).Text)
	return refusal
}

func (d *Draft) nearest(text string, textOf func(*doc.Block) string) (candidates []fault.Candidate) {
	type near struct {
		block    *doc.Block
		score    int
		position int // of the first of its pairs that the text has too, in runes
	}
	wanted := map[[2]rune]int{} // each pair of neighbouring letters, and the last block seen to have it
	eachPair(text, func(pair [2]rune, _ int) { wanted[pair] = 0 })
	var nearest []near
	serial := 0
	for b := range d.Root.Descendants() {
		serial++
		best, run := near{block: b}, near{block: b}
		eachPair(textOf(b), func(pair [2]rune, at int) {
			// Count within a window about as long as the text, or every long block would come near.
			if seenIn, ok := wanted[pair]; ok {
				if at-run.position > 2*len(wanted) || run.score == 0 {
					serial++
					run.score, run.position = 0, at
				}
				if seenIn != serial {
					wanted[pair] = serial
					run.score++
				}
				if run.score > best.score {
					best = run
				}
			}
		})
		if 2*best.score >= len(wanted) && best.score > 0 {
			nearest = append(nearest, best)
		}
	}
	slices.SortStableFunc(nearest, func(a, b near) int { return cmp.Compare(b.score, a.score) })
	for _, n := range nearest[:min(len(nearest), maxCandidates)] {
		if 5*n.score < 4*nearest[0].score {
			break
		}
		runes := []rune(textOf(n.block))
		candidates = append(candidates, fault.Candidate{BlockID: n.block.ID, Text: excerpt(string(runes[:n.position]), "", string(runes[n.position:]))})
	}
	return candidates
}

func eachPair(text string, visit func(pair [2]rune, at int)) {
	var pair [2]rune
	at := -1
	for _, r := range text {
		if pair = [2]rune{pair[1], unicode.ToLower(r)}; at >= 0 {
			visit(pair, at)
		}
		at++
	}
}
