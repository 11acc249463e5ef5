package ops

import (
	"cmp"
	"slices"
	"sync"

	"stet/domain/diff"
	"stet/domain/doc"
	"stet/domain/fault"
	"stet/domain/workspace"
)

// limits is what a write may touch. It is checked on the result, so no operation can forget it.
type limits struct {
	caller workspace.Caller
	scope  map[string]bool // nil allows every block
	stored func() *doc.Outline
	// wholesale is set for an operation that rewrites a page, and so stands in for those on blocks.
	wholesale bool
}

// newLimits narrows the frozen scopes of the shadow and the run by the call's own. A call cannot widen them.
func newLimits(c *call) limits {
	l := limits{caller: c.caller, stored: sync.OnceValue(func() *doc.Outline { return doc.NewOutline(c.stage.Head.Page) })}
	l.wholesale = c.op.Name != "batch_ops" && !slices.Contains(blockOperations, c.op.Name)
	scopes := [][]string{c.stage.Shadow.Run.Scope, c.shared.AllowedBlockIDs}
	if c.run != nil {
		scopes = append(scopes, c.run.Scope)
	}
	for _, allowed := range scopes {
		if allowed == nil {
			continue
		}
		narrowed := map[string]bool{}
		for _, id := range allowed {
			if l.scope == nil || l.scope[id] {
				narrowed[id] = true
			}
		}
		l.scope = narrowed
	}
	if c.stage.Head == nil {
		l.stored = func() *doc.Outline { return nil }
	}
	return l
}

// allows takes in the blocks that the run itself has added.
func (l limits) allows(b *doc.Block) bool {
	if l.scope == nil {
		return true
	}
	if b == nil || b.Parent == nil || len(l.scope) == 0 {
		return false
	}
	return l.scope[b.ID] || l.stored() != nil && l.stored().Find(b.ID) == nil
}

func (l limits) checkTarget(b *doc.Block) error {
	if l.allows(b) {
		return nil
	}
	return fault.New(fault.OutOfScope, "block %s is outside the blocks that this run may touch; keep to allowed_block_ids", b.ID)
}

// switches names the operation that an agent needs for each kind of change, however it gets there.
var switches = map[diff.Kind]string{diff.Insert: "create_block", diff.Update: "update_block", diff.Delete: "delete_block", diff.Move: "move_block"}

func (l limits) checkKind(kind diff.Kind, old, block *doc.Block) error {
	if kind == diff.Update && (!l.wholesale || l.caller.SwitchedOn("replace_text") && onlyWordsDiffer(old.Own(), block.Own())) {
		return nil
	}
	return checkSwitch(l.caller, switches[kind])
}

func onlyWordsDiffer(old, block *doc.Node) bool {
	words := block.Textblocks()
	kept := slices.Clone(old.Textblocks())
	if len(kept) == 0 || len(kept) != len(words) {
		return false
	}
	for i := range kept {
		kept[i] = kept[i].WithContent(words[i].Content)
	}
	return old.WithTextblocks(kept).Equal(block)
}

func (l limits) check(pair diff.Pair, differences []diff.Change) error {
	anchored := false // whether the change before, if it placed a block, had an anchor
	var placed *doc.Block
	for _, d := range differences {
		old, block := pair.Before.Find(d.BlockID), pair.After.Find(d.BlockID)
		if err := cmp.Or(l.checkKind(d.Kind, old, block), l.checkOld(pair, old, d.Kind), l.checkNoNewLock(pair, block, d.Kind)); err != nil {
			return err
		}
		if d.Kind != diff.Insert && d.Kind != diff.Move {
			continue
		}
		if err := l.checkLock(block.Parent); err != nil {
			return err
		}
		if anchored = anchored && block.Prev == placed || l.anchors(pair, block); !anchored {
			return fault.New(fault.OutOfScope, "a block can only be put beside or inside one that this run may touch")
		}
		placed = block
	}
	return nil
}

func (l limits) checkOld(pair diff.Pair, old *doc.Block, kind diff.Kind) error {
	if old == nil {
		return nil
	}
	for b := range old.Subtree() {
		if b != old && kind != diff.Delete {
			break
		}
		if b == old || pair.After.Find(b.ID) == nil {
			if err := l.checkTarget(b); err != nil {
				return err
			}
			if err := l.checkLock(b); err != nil {
				return err
			}
		}
	}
	return nil
}

// anchors reports whether a block's new place borders on one in scope, or is where one was.
func (l limits) anchors(pair diff.Pair, block *doc.Block) bool {
	if l.scope == nil {
		return true
	}
	was := func(b *doc.Block) *doc.Block {
		if b == nil {
			return nil
		}
		if b.Parent == nil {
			return pair.Before.Root
		}
		return pair.Before.Find(b.ID)
	}
	prev, next := block.Prev, block.Next
	for prev != nil && was(prev) == nil {
		prev = prev.Prev
	}
	for next != nil && was(next) == nil {
		next = next.Next
	}
	var replaced *doc.Block
	if prev != nil {
		replaced = was(prev).Next
	} else if parent := was(block.Parent); parent != nil {
		replaced = parent.First
	}
	return l.allows(prev) || l.allows(next) || l.allows(block.Parent) || replaced != nil && replaced.ID != block.ID && l.allows(replaced)
}
