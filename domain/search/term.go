package search

import (
	"iter"
	"slices"
	"strings"
	"unicode/utf8"
)

// maxProbes is how many of a term's tokens are looked up. The rest is left to the check against the text.
const maxProbes = 6

// term is a stretch of a query that must stand in a page just so, though its last word may go on.
type term struct {
	text   string   // folded
	probes []string // tokens of every page that holds it whole
	longer string   // stands in for the last probe where the word goes on; empty if it may not
}

// termsOf cuts a query at its spaces. Loosely, it is cut into words and pairs of glyphs.
func termsOf(query string, loosely bool) (terms []term) {
	add := func(folded string, run []unit) {
		if len(run) == 0 {
			return
		}
		t := newTerm(folded, run)
		if !slices.ContainsFunc(terms, func(other term) bool { return other.text == t.text }) {
			terms = append(terms, t)
		}
	}
	for field := range strings.FieldsSeq(query) {
		folded := fold(field)
		all := slices.Collect(units(folded))
		start := 0
		for i := 1; loosely && i < len(all); i++ {
			switch before, u := all[i-1], all[i]; {
			case !u.paired || (before.class == glyph) != (u.class == glyph):
				add(folded, all[start:i])
				start = i
			case u.class == glyph && i-start == 2:
				add(folded, all[start:i])
				start = i - 1
			}
		}
		add(folded, all[start:])
	}
	return terms
}

func newTerm(folded string, run []unit) term {
	last := run[len(run)-1]
	t := term{text: folded[run[0].from:last.to]}
	for i, u := range run {
		if i > 0 && u.paired {
			t.probes = append(t.probes, pair{run[i-1].token, u.token}.String())
		} else if i == len(run)-1 || !run[i+1].paired {
			t.probes = append(t.probes, u.token)
		}
	}
	if extra := len(t.probes) - maxProbes; extra > 0 {
		t.probes = slices.Delete(t.probes, maxProbes/2, maxProbes/2+extra)
	}
	switch length := utf8.RuneCountInString(last.token); {
	case last.class != letter:
	case len(run) > 1 && last.paired || length > maxStem:
		t.longer = t.probes[len(t.probes)-1] + "*"
	case length >= minStem:
		t.longer = stemMark + last.token
	}
	return t
}

// in yields where folded text holds the term, and whether its last word ends there too.
func (t term) in(folded string) iter.Seq2[stretch, bool] {
	return func(yield func(stretch, bool) bool) {
		for at := 0; ; {
			i := strings.Index(folded[at:], t.text)
			if i < 0 {
				return
			}
			found := stretch{at + i, at + i + len(t.text)}
			if withinWord(folded, found.from) {
				at = found.from + 1
				continue
			}
			if at = found.to; !yield(found, !withinWord(folded, found.to)) {
				return
			}
		}
	}
}

func withinWord(folded string, at int) bool {
	return at > 0 && at < len(folded) && classOf(lastRune(folded[:at])) == letter && classOf(firstRune(folded[at:])) == letter
}

// fit is how well a text holds a term.
type fit int

const (
	absent fit = iota
	begun      // as the beginning of a longer word
	whole
)

func (t term) fit(folded string) fit {
	best := absent
	for _, ends := range t.in(folded) {
		if best = begun; ends {
			return whole
		}
	}
	return best
}
