package review

import (
	"context"

	"stet/domain/fault"
	"stet/domain/store"
	"stet/domain/workspace"
)

// page reverses a whole-page change. A page goes to the trash only if it is as the run knew it.
func (u *undoing) page(ctx context.Context, c *Change) {
	change := c.Page.Inverse()
	if u.Redo {
		change = change.Inverse()
	}
	seen := c.Page.Seen
	if c.Page.Action == workspace.Create {
		seen = map[string]int{c.PageID: 1}
	}
	var refused error
	if change.Action == workspace.Delete {
		refused = u.checkUnedited(ctx, u.tx, seen)
	}
	u.tx.Store(func(sql *store.Tx) error {
		if refused == nil && change.Action == workspace.Delete {
			refused = checkNoneAdded(ctx, sql, u.caller, c.PageID, seen)
		}
		if refused == nil {
			refused = u.turnPage(ctx, sql, c, change)
		}
		reason, err := asConflict(refused)
		entry := Reversal{PageID: c.PageID, ChangeID: c.ID, Kind: c.Kind, Reason: reason, Page: c.Page}
		if reason == "" {
			c.Undone, c.dirty = !u.Redo, true
			u.outcome.Reverted = append(u.outcome.Reverted, entry)
		} else {
			u.outcome.Conflicts = append(u.outcome.Conflicts, entry)
		}
		return err
	})
}

func (u *undoing) turnPage(ctx context.Context, sql *store.Tx, c *Change, change workspace.PageChange) error {
	page, err := change.Check(ctx, sql, u.caller)
	if err != nil {
		return err
	}
	if c.Page.Action == workspace.Create && !u.Redo && page.TrashedAt == 0 && page.Title != c.Page.Title {
		return fault.New(fault.StaleVersion, "the page was renamed in the meantime")
	}
	return change.Apply(ctx, sql, u.caller)
}
