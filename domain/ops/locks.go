package ops

import (
	"stet/domain/diff"
	"stet/domain/doc"
	"stet/domain/fault"
)

func isLocked(b *doc.Block) bool { return b != nil && b.Own().Head().Bool("locked") }

// checkLock refuses an agent a block that is locked, or inside one that is.
func (l limits) checkLock(b *doc.Block) error {
	for ; l.caller.IsAgent() && b.Parent != nil; b = b.Parent {
		if isLocked(b) {
			return lockedOut(b.ID)
		}
	}
	return nil
}

// checkNoNewLock keeps an agent from locking a block by restoring it. To unlock one it would have to touch it.
func (l limits) checkNoNewLock(pair diff.Pair, block *doc.Block, kind diff.Kind) error {
	if block == nil || !l.caller.IsAgent() {
		return nil
	}
	for b := range block.Subtree() {
		if b != block && kind != diff.Insert {
			break
		}
		if isLocked(b) && !isLocked(pair.Before.Find(b.ID)) {
			return cannotLock(b.ID)
		}
	}
	return nil
}

func lockedOut(blockID string) error {
	return fault.New(fault.BlockLocked, "block %s is locked against agents; leave it out, or ask a person to unlock it", blockID)
}

func cannotLock(blockID string) error {
	return fault.New(fault.BlockLocked, "block %s would become locked, which only a person can do; ask one to restore it", blockID)
}
