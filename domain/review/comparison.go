package review

import (
	"cmp"
	"slices"

	"stet/domain/diff"
	"stet/domain/doc"
)

// Comparison is changes in the order of the page that they are set against.
type Comparison struct {
	PageID   string
	Version  int // of that page; 0 if it is no stored version
	Items    []Item
	Trailing Stretch // what is unchanged after the last item
}

// Stretch is a run of unchanged blocks: those that start from one position up to another.
type Stretch struct{ Count, From, To int }

// Item is one change as accepting it now would turn out.
type Item struct {
	*Change
	Conflict string   // why it cannot simply be accepted
	EditedBy []string // who has edited the block since the agent read it, if it conflicts
	// Original is what the agent read and Now what the page has. Result is what
	// accepting gives or, in a conflict, what the agent proposed. Any may be nil.
	Original, Now, Result *doc.Node

	Pos, End int // of the block on the page, with its children
	Lands    int // where an inserted or moved block would stand

	Skipped Stretch // what is unchanged since the item before
	Section string  // the heading above it
	// For a move, the text of the block before it, now and afterwards.
	From, To string
	Renested bool // that block is the same, so the move is only into it or out of it
	// For a numbered item, how many of its list come before it, now and afterwards.
	NowOrdinal, ResultOrdinal int
	Header                    *doc.Node // for a row, its table's first
}

// Place is where on the page the item is shown.
func (it Item) Place() int {
	if it.Now == nil || it.Kind == diff.Move {
		return it.Lands
	}
	return it.Pos
}

// NewComparison sets the differences of a pair against its first page, which is that version.
func NewComparison(pageID string, version int, pair diff.Pair) Comparison {
	changes := Describe(pageID, pair, pair.Changes())
	c, landing := Comparison{PageID: pageID, Version: version}, newLanding(pair.Before, changes)
	for _, change := range changes {
		change.Status = Accepted
		c.Items = append(c.Items, landing.item(change, pair, pair.After))
	}
	c.situate(pair.Before)
	return c
}

// item sets a change of a pair against the page. outcome is the page with the change made.
func (l *landing) item(c *Change, pair diff.Pair, outcome *doc.Outline) Item {
	it := Item{Change: c, Now: shown(l.page, c)}
	it.Original, it.Result = pair.Sides(c.inPair())
	now, made := l.page.Find(c.BlockID), outcome.Find(c.BlockID)
	if now != nil {
		it.Pos, it.End, it.NowOrdinal = now.Pos, now.Pos+now.Node().Size(), now.Ordinal
	}
	if c.Kind == diff.Update && made != nil {
		it.Result = made.Own()
	}
	block := cmp.Or(made, pair.After.Find(c.BlockID), pair.Before.Find(c.BlockID))
	if now == nil || c.Kind == diff.Move {
		it.Lands = l.of(block)
	}
	if block.Type() == doc.TableRow && block.Prev != nil {
		it.Header = block.Parent.First.Node()
	}
	if c.Kind == diff.Move && now != nil {
		it.From, it.To = textBefore(now), textBefore(block)
		it.Renested = cmp.Or(now.Prev, now.Parent).ID == cmp.Or(block.Prev, block.Parent).ID
	}
	it.ResultOrdinal = block.Ordinal
	return it
}

func textBefore(b *doc.Block) string {
	if before := cmp.Or(b.Prev, b.Parent); before.Parent != nil {
		return cmp.Or(before.Text(), before.Node().BlockType())
	}
	return ""
}

// situate puts the items in order, and finds each one's section and the blocks between them.
func (c *Comparison) situate(page *doc.Outline) {
	slices.SortStableFunc(c.Items, func(a, b Item) int { return cmp.Compare(a.Place(), b.Place()) })
	moves := map[string]*Item{}
	for i, it := range c.Items {
		if it.Kind == diff.Move {
			moves[it.BlockID] = &c.Items[i]
		}
	}
	next, skipped, section, coveredTo := 0, Stretch{}, "", 0
	reach := func(pos int) {
		for ; next < len(c.Items) && c.Items[next].Place() <= pos; next++ {
			it := &c.Items[next]
			it.Skipped, it.Section, skipped = skipped, section, Stretch{}
			if it.Kind == diff.Delete {
				coveredTo = max(coveredTo, it.End)
			} else if it.Kind == diff.Update && it.Now != nil {
				coveredTo = max(coveredTo, it.Pos+1)
			}
		}
	}
	for b := range page.Root.Descendants() {
		reach(b.Pos)
		if it := moves[b.ID]; it != nil {
			coveredTo = max(coveredTo, it.End)
		}
		if b.Pos >= coveredTo && b.Type() != doc.Table {
			if skipped.Count == 0 {
				skipped.From = b.Pos
			}
			skipped.Count, skipped.To = skipped.Count+1, b.Pos+1
		}
		if b.Type() == doc.Heading {
			section = b.Text()
		}
	}
	reach(doc.MaxSize)
	c.Trailing = skipped
}
