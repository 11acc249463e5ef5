package search

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"
)

const (
	// snippetLength and snippetLead are widths, in which a Chinese character counts twice.
	snippetLength = 200
	snippetLead   = 32 // before the first match
)

// closeness is how near to each other the terms stand in a page.
type closeness int

const (
	scattered closeness = iota
	inOneBlock
	asTyped
)

// bestBlock picks the block to show, and reports whether the page truly holds the terms.
func (f *finder) bestBlock(e *entry, blocks []block) (best block, near closeness, matches bool) {
	if len(blocks) > 0 {
		tagged := cmp.Or(e.Tags[fold(f.Tag)].Blocks...)
		best = blocks[max(0, slices.IndexFunc(blocks, func(b block) bool { return b.id == tagged }))]
	}
	if len(f.terms) == 0 {
		return best, scattered, true
	}
	seen := make([]bool, len(f.terms))
	for i, t := range f.terms {
		seen[i] = t.fit(e.title) != absent
	}
	bestScore := 0.0
	for _, b := range blocks {
		folded, score, worst := fold(b.text), 0.0, whole
		for i, t := range f.terms {
			fits := t.fit(folded)
			if fits == begun && t.longer == "" {
				fits = absent
			}
			if worst = min(worst, fits); fits != absent {
				seen[i], score = true, score+f.weights[i]*float64(2+fits)
			}
		}
		if worst == whole && strings.Contains(folded, f.phrase) {
			return b, asTyped, true
		}
		if score > bestScore {
			best, bestScore, near = b, score, scattered
			if worst == whole {
				near = inOneBlock
			}
		}
	}
	return best, near, !slices.Contains(seen, false) || f.AnyWord && slices.Contains(seen, true)
}

// Marked is plain text in pieces, of which some match the query.
type Marked []Piece

// Piece is a part of Marked.
type Piece struct {
	Text  string `json:"text"`
	Match bool   `json:"match"`
}

func (m Marked) String() string {
	var text strings.Builder
	for _, piece := range m {
		text.WriteString(piece.Text)
	}
	return text.String()
}

// HasMatch reports whether any piece matches.
func (m Marked) HasMatch() bool { return slices.ContainsFunc(m, func(p Piece) bool { return p.Match }) }

// mark sets text on one line, cuts it to a width around its best match, and marks the terms.
func (f *finder) mark(text string, width int) Marked {
	text = oneLine(text)
	matches, anchor := f.matchesIn(text)
	return cut(text, width, matches, anchor)
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// cut takes a width of text around an anchor, and marks the matches, which are in order.
func cut(text string, width int, matches []stretch, anchor stretch) (marked Marked) {
	shown := stretch{0, advance(text, 0, width)}
	if anchor.to > advance(text, 0, width/4) && width == snippetLength {
		shown.from = retreat(text, anchor.from, snippetLead)
		shown.to = max(advance(text, shown.from, width), anchor.to)
	}
	add := func(text string, match bool) {
		if text != "" {
			marked = append(marked, Piece{text, match})
		}
	}
	if shown.from > 0 {
		add("…", false)
	}
	at := shown.from
	for _, m := range matches {
		if from, to := max(m.from, at), min(m.to, shown.to); from < to {
			add(text[at:from], false)
			add(text[from:to], true)
			at = to
		}
	}
	if add(text[at:shown.to], false); shown.to < len(text) {
		add("…", false)
	}
	return marked
}

// matchesIn returns where text holds the terms, in order, and the best place of the rarest.
func (f *finder) matchesIn(text string) (matches []stretch, anchor stretch) {
	origins := make([]stretch, 0, len(text))
	folded, best := foldTracing(text, &origins), 0.0
	for i, t := range f.terms {
		for found, ends := range t.in(folded) {
			match, worth := stretch{origins[found.from].from, origins[found.to-1].to}, f.weights[i]
			if ends {
				worth *= 2
			} else if t.longer == "" && len(f.terms) > 1 {
				continue
			}
			if matches = append(matches, match); worth > best {
				anchor, best = match, worth
			}
		}
	}
	slices.SortFunc(matches, func(a, b stretch) int { return cmp.Compare(a.from, b.from) })
	return matches, anchor
}

func widthOf(size int) int { return (size + 1) / 2 }

func advance(text string, at, width int) int {
	for at < len(text) && width > 0 {
		_, size := utf8.DecodeRuneInString(text[at:])
		at, width = at+size, width-widthOf(size)
	}
	return at
}

// retreat goes back by at most a width, to the start of a word if there is one.
func retreat(text string, from, width int) int {
	at := from
	for at > 0 && width > 0 {
		_, size := utf8.DecodeLastRuneInString(text[:at])
		at, width = at-size, width-widthOf(size)
	}
	if at > 0 && classOf(firstRune(fold(text[at:from]))) != glyph {
		at += strings.IndexByte(text[at:from], ' ') + 1
	}
	return at
}
