package search

import (
	"cmp"
	"math"
	"strings"
)

// standing is the coarse order of results, which no score overturns.
type standing int

const (
	someTerms standing = iota
	begunInText
	wholeInText
	begunInTitle
	wholeInTitle
	isTitle
)

// candidate is a page that the index proposes.
type candidate struct {
	*entry
	standing standing
	score    float64
}

func (a candidate) compare(b candidate) int {
	switch {
	case a.standing != b.standing:
		return cmp.Compare(b.standing, a.standing)
	case a.score != b.score:
		return cmp.Compare(b.score, a.score)
	}
	return cmp.Or(cmp.Compare(b.Edited, a.Edited), cmp.Compare(b.number, a.number))
}

const (
	// usualSize is the size of text at which a page is neither favoured nor held back.
	usualSize = 4000
	// titleWorth is what a term in the title adds. In the text it is worth less than 1.
	titleWorth = 2
)

// weigh gives each term more weight the fewer pages have it.
func (f *finder) weigh(entries []*entry, c counts) {
	f.weights = make([]float64, len(f.terms))
	for _, e := range entries {
		page := c.of(e.number)
		for i, t := range f.terms {
			var inText fit
			if inText, _, page = t.next(page); inText != absent {
				f.weights[i]++
			}
		}
	}
	for i, pages := range f.weights {
		f.weights[i] = math.Log(1 + float64(len(entries)+1)/(pages+1))
	}
}

// rate scores a page in the manner of BM25, and reports whether it may match at all.
func (f *finder) rate(e *entry, page []uint8) (c candidate, matches bool) {
	c.entry = e
	if len(f.terms) == 0 {
		return c, true
	}
	title, anywhere, covered := whole, whole, 0
	for i, t := range f.terms {
		inTitle := absent
		if strings.Contains(e.title, t.text) {
			inTitle = t.fit(e.title)
		}
		inText, amount, rest := t.next(page)
		page, title, anywhere = rest, min(title, inTitle), min(anywhere, max(inTitle, inText))
		if anywhere == absent && !f.AnyWord {
			return c, false
		}
		worth := float64(amount) / (float64(amount) + 1.5 + 0.5*math.Sqrt(float64(e.Size)/usualSize))
		if inTitle != absent {
			covered += len(t.text)
			worth += titleWorth
		}
		c.score += f.weights[i] * worth
	}
	switch {
	case e.title == f.phrase:
		c.standing = isTitle
	case title != absent:
		c.standing, c.score = begunInTitle+standing(title-begun), c.score*(1+float64(covered)/float64(len(e.title)))
	case anywhere != absent && !f.AnyWord:
		c.standing = begunInText + standing(anywhere-begun)
	}
	return c, c.score > 0
}
