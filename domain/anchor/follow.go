package anchor

import (
	"sort"

	"stet/domain/doc"
	"stet/domain/step"
)

// commit is the way from one version of a page to another.
type commit struct {
	before, after *Sheet
	version       int
	kept          kept
	insertions    []edit
	reach         int // the size of the longest text that may be looked for
	fresh         *fresh
}

// Follow moves anchors along the steps that made a version. An anchor that they do not touch costs one look-up.
func Follow(anchors []*Anchor, before, after *doc.Node, steps step.List, version int) {
	c := &commit{before: NewSheet(before), after: NewSheet(after), version: version, kept: keptBy(steps)}
	c.insertions = c.kept.insertions()
	for _, a := range anchors {
		if c.reach = max(c.reach, a.Words.size(), min(a.To-a.From, 2*MaxWords)); a.Lost != nil {
			c.reach = max(c.reach, a.Lost.Text.size())
		}
	}
	for _, a := range anchors {
		if a.Lost != nil {
			c.refind(a, a.Lost, a.Words)
		} else if a.To > 0 {
			c.carry(a)
		}
	}
}

func (c *commit) carry(a *Anchor) {
	first, end := c.kept.within(a.From, a.To)
	size, left := a.To-a.From, 0
	for _, s := range c.kept[first:end] {
		left += min(a.To, s.old+s.size) - max(a.From, s.old)
	}
	if left == size {
		a.From, a.To = c.ends(a, first, end)
		c.mend(a)
		return
	}
	if a.Home != "" && c.after.comeHome(a) {
		return
	}
	trace := c.before.trace(a)
	trace.Version = c.version
	if c.refind(a, trace, "") {
		return
	}
	if left > 0 {
		if from, to := c.ends(a, first, end); c.survives(a, first, end, to-from > left) {
			a.From, a.To = c.after.trimmed(from, to)
			c.mend(a)
			return
		}
	}
	a.From, a.To, a.Lost = 0, 0, trace
	c.refind(a, trace, a.Words)
}

// ends maps an anchor's range. It takes in what replaces its own first or last words, and nothing that is put beside it.
func (c *commit) ends(a *Anchor, first, end int) (from, to int) {
	head, tail := c.kept[first], c.kept[end-1]
	from, to = head.now+max(a.From-head.old, 0), tail.now+min(a.To-tail.old, tail.size)
	if a.From < head.old && c.kept.before(first).oldFrom == a.From {
		from = c.kept.before(first).from
	}
	if a.To > tail.old+tail.size && c.kept.before(end).oldTo == a.To {
		to = c.kept.before(end).to
	}
	return from, to
}

// survives tells words that are left from scraps, which a rewrite shares with the old text by chance.
func (c *commit) survives(a *Anchor, first, end int, rewritten bool) bool {
	text, weight := c.before.text(a.From, a.To), 0
	for _, s := range c.kept[first:end] {
		weight += text.cut(s.old-a.From, s.old+s.size-a.From).weight()
	}
	return weight > 0 && (!rewritten || 4*weight >= text.weight())
}

// mend puts an anchor back on its first words if what was put in at it has made them whole, as an undo does.
func (c *commit) mend(a *Anchor) {
	size := a.Words.size()
	if _, touched := c.insertionIn(a.From-2, a.To+2); !touched || size == 0 || c.after.text(a.From, a.To) == a.Words {
		return
	}
	start := a.From - size + 1
	if at := c.after.text(start, a.To+size-1).index(a.Words, 0); at >= 0 {
		a.From, a.To = start+at, start+at+size
	}
}

// insertionIn returns the first insertion that overlaps a new range.
func (c *commit) insertionIn(from, to int) (edit, bool) {
	i := sort.Search(len(c.insertions), func(i int) bool { return c.insertions[i].to > from })
	if i == len(c.insertions) || c.insertions[i].from >= to {
		return edit{}, false
	}
	return c.insertions[i], true
}
