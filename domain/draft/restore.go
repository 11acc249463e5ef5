package draft

import (
	"slices"

	"stet/domain/diff"
	"stet/domain/doc"
	"stet/domain/fault"
)

// Restore makes the whole page as it was. No edit turns a table, a row or front
// matter into another kind of block, so an id that claims it did is refused.
func (d *Draft) Restore(then *doc.Node) error {
	pair := diff.Compare(d.Page(), then)
	for was := range pair.After.Root.Descendants() {
		if now := pair.Before.Find(was.ID); now != nil && diff.Family(now.Type()) != diff.Family(was.Type()) {
			return fault.New(fault.InvalidRequest, "block %s is a %s and cannot become a %s; restore it as a new page",
				was.ID, now.Node().BlockType(), was.Node().BlockType())
		}
	}
	d.Outline = doc.NewOutline(then)
	return nil
}

// RestoreBlock makes one block, with all inside it, as it was in another
// version of the page. If it is still there, it stays where it is.
func (d *Draft) RestoreBlock(then *doc.Node, id string) error {
	pair := diff.Compare(d.Page(), then)
	now, was := pair.Before.Find(id), pair.After.Find(id)
	if now == nil && was == nil {
		return fault.New(fault.BlockNotFound, "neither that version nor the page has a block %.40q", id)
	}
	inside := func(outer, b *doc.Block) bool { return outer != nil && b != nil && outer.Holds(b) }
	take := slices.DeleteFunc(pair.Changes(), func(c diff.Change) bool {
		if c.BlockID == id {
			return c.Kind == diff.Move
		}
		return !inside(was, pair.After.Find(c.BlockID)) && (c.Kind != diff.Delete || !inside(now, pair.Before.Find(c.BlockID)))
	})
	// A block that came or went along with its parent is no change of its own.
	if now == nil {
		take = append(take, diff.Change{Kind: diff.Insert, BlockID: id})
	} else if was == nil {
		take = append(take, diff.Change{Kind: diff.Delete, BlockID: id})
	}
	if slices.ContainsFunc(pair.Merge(d.Outline, take, nil), func(c diff.Conflict) bool { return c != "" }) {
		return fault.New(fault.InvalidRequest, "the page has no place for that block any more; restore the whole version")
	}
	return nil
}
