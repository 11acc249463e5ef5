package review

import (
	"context"

	"stet/domain/doc"
	"stet/domain/store"
)

// catchUp finishes the undoing of runs whose blocks were gone when they were
// undone, and have just come back with those runs' words in them. Such a change
// is marked by the negative of the version that made it.
func (u *undoing) catchUp(ctx context.Context, pageID string, before *doc.Node) error {
	runIDs, err := store.All(ctx, u.db, store.Column[string], `
		SELECT shadows.run_id FROM shadows JOIN changes ON changes.shadow_id = shadows.id
		WHERE shadows.run_id IN (SELECT run_id FROM commits WHERE page_id = ? AND run_id <> ?)
			AND changes.page_id = ? AND changes.version < 0
		GROUP BY shadows.run_id ORDER BY MIN(changes.version)`, pageID, u.by.RunID, pageID)
	if err != nil || len(runIDs) == 0 {
		return err
	}
	was, now := doc.NewOutline(before), doc.NewOutline(u.tx.Head(pageID).Page)
	for _, runID := range runIDs {
		shadows, err := u.shadowsOnce(ctx, runID)
		if err != nil {
			return err
		}
		var owed []*Change
		for _, shadow := range shadows {
			owed = append(owed, filter(shadow.Changes, func(c *Change) bool {
				return c.PageID == pageID && c.version < 0 && was.Find(c.BlockID) == nil && now.Find(c.BlockID) != nil
			})...)
		}
		if len(owed) == 0 {
			continue
		}
		for _, c := range owed {
			c.Undone, c.version, c.dirty = false, -c.version, true
		}
		earlier := *u
		earlier.by.RunID = runID
		if err := earlier.blocks(ctx, owed); err != nil {
			return err
		}
		u.outcome = earlier.outcome
	}
	return nil
}

// shadowsOnce reads another run's shadows, and has them saved with this undo, however many pages lead to them.
func (u *undoing) shadowsOnce(ctx context.Context, runID string) ([]*Shadow, error) {
	if shadows, known := u.others[runID]; known {
		return shadows, nil
	}
	shadows, err := u.Shadows(ctx, u.caller, runID)
	for _, shadow := range shadows {
		u.tx.Store(shadow.claim)
		u.tx.Store(shadow.saveChanges)
	}
	u.others[runID] = shadows
	return shadows, err
}
