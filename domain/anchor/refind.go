package anchor

import "strings"

// Text that was removed is looked for only in what later commits put in. The
// same words that were elsewhere on the page all along are not the ones that were meant.

const (
	// Text of weight distinct is known wherever it turns up; of weight telling, in its block or in the commit that took it.
	distinct = 24
	telling  = 4
	// pasteLife is for how many commits any text may be pasted elsewhere, without what stood around it.
	pasteLife = 200
	// maxHits is how many places are weighed for one anchor.
	maxHits = 2000
)

// fresh is the text in and around a commit's insertions.
type fresh struct {
	windows []window
	blocks  map[string]int // where those in it start
}

type window struct {
	from int
	text flat
}

func (c *commit) freshText() *fresh {
	if c.fresh != nil {
		return c.fresh
	}
	c.fresh = &fresh{blocks: map[string]int{}}
	margin := c.reach + contextSize
	for rest := c.insertions; len(rest) > 0; {
		from, to := rest[0].from-margin, rest[0].to+margin
		for rest = rest[1:]; len(rest) > 0 && rest[0].from-margin <= to; rest = rest[1:] {
			to = rest[0].to + margin
		}
		c.fresh.windows = append(c.fresh.windows, window{from, c.after.text(from, to)})
		c.after.heads(from, to, func(b block) { c.fresh.blocks[b.id] = b.pos })
	}
	return c.fresh
}

// refind attaches an anchor to its last text or to its first words, if either has been put in.
func (c *commit) refind(a *Anchor, trace *Trace, words flat) bool {
	if len(c.insertions) == 0 {
		return false
	}
	texts := [2]flat{trace.Text, words}
	switch {
	case trace.Text == words:
		texts[1] = ""
	case 2*trace.Text.size() < words.size():
		texts[0] = "" // what is left of words that are deleted letter by letter could be anything
	case trace.Text.size() < words.size():
		texts = [2]flat{words, trace.Text}
	}
	for _, text := range texts {
		if from := c.search(trace, text); from >= 0 {
			a.From, a.To, a.Lost = from, from+text.size(), nil
			return true
		}
	}
	return false
}

// search returns where text most likely is the traced one, or -1.
func (c *commit) search(trace *Trace, text flat) int {
	if strings.Trim(string(text), "\n\x00") == "" { // nothing but edges
		return -1
	}
	fresh, found, best, hits := c.freshText(), -1, 0, 0
	if start, known := fresh.blocks[trace.Block]; known {
		from := start + trace.Offset
		if _, isNew := c.insertionIn(from, from+text.size()); isNew {
			around := window{from - contextSize, c.after.text(from-contextSize, from+text.size()+contextSize)}
			if around.text.cut(contextSize, contextSize+text.size()) == text && c.weigh(trace, text, around, contextSize) >= certain {
				return from
			}
		}
	}
	for _, w := range fresh.windows {
		for at := w.text.index(text, 0); at >= 0 && hits < maxHits; at = w.text.index(text, at+1) {
			if score := c.weigh(trace, text, w, at); score > best {
				found, best = w.from+at, score
			}
			hits++
		}
	}
	return found
}

// certain is the score of text that is in its own block, between its own neighbours.
const certain = 8

// weigh scores a hit. It is 0 if the hit is more likely chance.
func (c *commit) weigh(trace *Trace, text flat, w window, at int) int {
	from, end := w.from+at, at+text.size()
	e, isNew := c.insertionIn(from, from+text.size())
	if !isNew || from < 0 || from+text.size() > c.after.page.ContentSize() {
		return 0
	}
	before, after := w.text.lineBefore(at), w.text.lineAfter(end)
	left, right, home := before == trace.Before, after == trace.After, c.after.blockAt(from).id == trace.Block
	inWord := !left && before != "" && isLetter(before.at(before.size()-1)) && isLetter(text.at(0)) ||
		!right && after != "" && isLetter(after.at(0)) && isLetter(text.at(text.size()-1))

	// What is pasted brings along the neighbours that were cut with it, and replaces an empty paragraph at most.
	pasted := trace.Version > 0 && c.version-trace.Version <= pasteLife && e.oldTo-e.oldFrom <= 2 && e.from <= from && e.to >= from+text.size() &&
		strings.HasSuffix(string(trace.Before), string(before.cut(before.size()-(from-e.from), contextSize))) &&
		strings.HasPrefix(string(trace.After), string(after.cut(0, e.to-from-text.size())))
	weight, now := text.weight(), trace.Version == c.version
	switch {
	case text == flatten([]uint16{object}):
		if !home {
			return 0 // one image or mention reads like any other
		}
	case left && right, pasted && (weight > 1 || home), weight >= distinct:
	case inWord:
		return 0
	case home && (left || right || now), (home || now) && weight >= telling:
	default:
		return 0
	}
	score := 1
	for i, holds := range []bool{left, right, home} {
		if holds {
			score += []int{2, 2, 3}[i]
		}
	}
	return score
}
