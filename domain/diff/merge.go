package diff

import (
	"slices"

	"stet/domain/doc"
)

// Conflict says why a change was held back. It is empty for one that was made.
type Conflict string

// The conflicts.
const (
	Edited    Conflict = "edited"    // someone changed the words that it would replace or remove
	Gone      Conflict = "gone"      // its block is no longer on the page
	Misplaced Conflict = "misplaced" // the page has no place for it any more
)

// Merge makes some of the pair's changes in a page that has moved on since
// Before, and returns a conflict for each. It never removes text that Before
// did not have. The outcome does not depend on the order in which changes are
// taken, provided that left names those that have not been taken so far.
func (p Pair) Merge(page *doc.Outline, take, left []Change) []Conflict {
	page.CountBlank(p.Before)
	page.CountBlank(p.After)
	m := merger{Pair: p, page: page, unmoved: map[string]bool{}}
	for _, c := range slices.Concat(take, left) {
		if c.Kind == Move {
			m.unmoved[c.BlockID] = true
		}
	}
	// Updates and front matter come first, as they can make room. Blocks then find
	// their places from the top down, while what is to be deleted can still anchor them.
	order, ranks := make([]int, len(take)), make([]int, len(take))
	for i, c := range take {
		order[i] = i
		switch old, wanted := p.Before.Find(c.BlockID), p.After.Find(c.BlockID); {
		case c.Kind == Update, old != nil && old.Type() == doc.FrontMatter:
			ranks[i] = -1
		case wanted != nil:
			ranks[i] = wanted.Pos
		default:
			ranks[i] = doc.MaxSize
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return ranks[a] - ranks[b] })
	conflicts := make([]Conflict, len(take))
	for _, i := range order {
		conflicts[i] = m.make(take[i])
	}
	return conflicts
}

type merger struct {
	Pair
	page    *doc.Outline
	unmoved map[string]bool // blocks that do not stand where After has them, and so anchor nothing
}

func (m *merger) make(c Change) Conflict {
	old, wanted, now := m.Before.Find(c.BlockID), m.After.Find(c.BlockID), m.page.Find(c.BlockID)
	switch {
	case c.Kind == Insert && wanted != nil && now == nil:
		return m.insert(wanted)
	case c.Kind == Insert && wanted != nil && wanted.Type() == doc.Table:
		return m.refill(wanted)
	case c.Kind == Delete && old != nil && wanted == nil && now != nil:
		return m.remove(old, now)
	case c.Kind == Insert || c.Kind == Delete || old == nil || wanted == nil:
		return "" // the page is already as the change would leave it
	case now == nil:
		return Gone
	case c.Kind == Move:
		return m.move(wanted, now)
	}
	return m.update(old, wanted, now)
}

func (m *merger) update(old, wanted, now *doc.Block) Conflict {
	merged, ok := mergeBlock(old.Own(), wanted.Own(), now.Own())
	if !ok || Family(merged.Type) != Family(now.Type()) {
		return Edited
	}
	opens := merged.Type.HasChildren() && !now.Type().HasChildren()
	m.page.SetOwn(now, merged)
	if opens {
		m.adopt(wanted)
	}
	return ""
}

// Family groups the types that can stand in one another's place.
func Family(t *doc.Type) *doc.Type {
	if t == doc.Table || t == doc.TableRow || t == doc.FrontMatter {
		return t
	}
	return doc.Paragraph
}

func (m *merger) remove(old, now *doc.Block) Conflict {
	var spared []*doc.Block
	if conflict := m.inspect(old, now, &spared); conflict != "" {
		return conflict
	}
	for _, block := range spared {
		m.page.Move(block, now.Before())
	}
	m.page.Remove(now)
	return ""
}

// inspect makes sure that a block holds nothing new, and collects the blocks inside it that are to stay.
func (m *merger) inspect(doomed, now *doc.Block, spared *[]*doc.Block) Conflict {
	if !m.Before.Find(now.ID).Own().Equal(now.Own()) {
		return Edited
	}
	for child := now.First; child != nil; child = child.Next {
		old, wanted := m.Before.Find(child.ID), m.After.Find(child.ID)
		switch {
		case old == nil && wanted == nil:
			if child.Type() == doc.Paragraph && child.Node().ContentSize() == 0 {
				continue
			}
			return Edited
		case wanted == nil && doomed.Holds(old):
			if conflict := m.inspect(doomed, child, spared); conflict != "" {
				return conflict
			}
		case child.Type() == doc.TableRow:
			return Misplaced
		default:
			*spared = append(*spared, child)
		}
	}
	return ""
}
