package review

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"stet/domain/diff"
	"stet/domain/doc"
	"stet/domain/live"
	"stet/domain/store"
	"stet/domain/workspace"
)

// Outcome is what undoing or redoing a run did, or would do.
type Outcome struct {
	Reverted  []Reversal `json:"reverted"`
	Conflicts []Reversal `json:"conflicts"`
}

// Reversal is one change of an Outcome.
type Reversal struct {
	PageID   string    `json:"document_id"`
	BlockID  string    `json:"block_id"`
	ChangeID string    `json:"change_id"`
	Kind     diff.Kind `json:"kind"` // of the run's change
	Reason   string    `json:"reason,omitzero"`

	PageName string      `json:"-"`
	Page     *PageChange `json:"-"`
	// The block as it is, and as the reversal leaves it or, in a conflict, would have had it.
	Now, Result *doc.Node `json:"-"`
}

// Turn asks for a run's accepted changes to be taken back, or for those taken back to be made again.
type Turn struct {
	Redo   bool `json:"-"`
	DryRun bool `json:"dry_run"`
}

// Action names the turn in the log.
func (t Turn) Action() string {
	if t.Redo {
		return "redo"
	}
	return "undo"
}

// errDryRun rolls back a turn that was only tried.
var errDryRun = errors.New("dry run")

// Undo merges the reverse of each commit that the run made into the pages as
// they are now. What people have written since stays, and a change that cannot
// be taken back without harming it is reported as a conflict.
func (s *Service) Undo(ctx context.Context, caller workspace.Caller, runID string, turn Turn) (Outcome, error) {
	deed := workspace.Deed{Operation: turn.Action(), RunID: runID, Outcome: "done"}
	var u *undoing
	var changes []*Change
	err := s.db.Retry(ctx, func() error {
		if err := caller.CheckDecide(); err != nil {
			return err
		}
		run, err := s.Run(ctx, caller, runID)
		if err != nil {
			return err
		}
		runID, deed.RunID = run.ID, run.ID
		shadows, err := s.Shadows(ctx, caller, runID)
		if err != nil {
			return err
		}
		changes = nil
		for _, shadow := range shadows {
			changes = append(changes, filter(shadow.Changes, func(c *Change) bool { return c.Status == Accepted && c.Undone == turn.Redo })...)
		}
		return s.live.Edit(ctx, existingPages(changes), func(tx *live.Tx) error {
			by := live.Author{Origin: live.Human, Action: turn.Action(), MemberID: caller.Member.ID, RunID: runID}
			u = &undoing{Service: s, Turn: turn, tx: tx, caller: caller, by: by, others: map[string][]*Shadow{}}
			for _, shadow := range shadows {
				tx.Store(shadow.claim)
			}
			if err := u.all(ctx, changes); err != nil {
				return err
			}
			for _, shadow := range shadows {
				tx.Store(shadow.saveChanges)
			}
			tx.Store(func(sql *store.Tx) error {
				if turn.DryRun {
					return errDryRun
				}
				return workspace.Audit(sql, caller, deed)
			})
			return nil
		})
	})
	if err != nil && !errors.Is(err, errDryRun) {
		s.workspace.AuditLater(caller, deed, err)
		return Outcome{}, err
	}
	if !turn.DryRun {
		s.announce(caller, changes)
	}
	return u.outcome, nil
}

type undoing struct {
	*Service
	Turn
	tx       *live.Tx
	caller   workspace.Caller
	by       live.Author
	outcome  Outcome
	pageName string               // of the page at hand
	others   map[string][]*Shadow // by run, for catchUp
}

func (u *undoing) all(ctx context.Context, changes []*Change) error {
	for _, group := range byPage(filter(changes, isBlockChange)) {
		page, err := u.workspace.PageEvenTrashed(ctx, u.caller, group[0].PageID)
		if err != nil {
			return err
		}
		u.pageName = page.Name()
		before := u.tx.Head(page.ID).Page
		if err := u.blocks(ctx, group); err != nil {
			return err
		}
		if !u.Redo && slices.ContainsFunc(group, func(c *Change) bool { return c.Kind == diff.Delete }) {
			if err := u.catchUp(ctx, page.ID, before); err != nil {
				return err
			}
		}
	}
	pages := filter(changes, isPageChange)
	if !u.Redo {
		slices.Reverse(pages)
	}
	for _, c := range pages {
		u.page(ctx, c)
	}
	return nil
}

// blocks reverses the changes to one page, the latest commit first.
func (u *undoing) blocks(ctx context.Context, changes []*Change) error {
	pageID := changes[0].PageID
	var versions []int
	places, reverted := map[string]int{}, len(u.outcome.Reverted)
	for i, c := range changes {
		places[c.ID] = i
		if c.version > 0 {
			versions = append(versions, c.version, c.version-1)
		}
	}
	pages, err := u.live.Versions(ctx, pageID, versions)
	if err != nil {
		return err
	}
	slices.SortStableFunc(changes, func(a, b *Change) int { return cmp.Compare(b.version, a.version) })
	now, page := doc.NewOutline(u.tx.Head(pageID).Page), doc.NewOutline(u.tx.Head(pageID).Page)
	var turned []*Change
	for _, group := range groupBy(changes, func(c *Change) int { return c.version }) {
		version := group[0].version
		if version <= 0 { // nothing to reverse: it changed nothing, or its undoing is still owed
			for _, c := range group {
				c.Undone, c.version, c.dirty = !u.Redo, -version, true
			}
			continue
		}
		turned = append(turned, u.reverse(diff.Compare(pages[version], pages[version-1]), group, now, page)...)
	}
	// They are reported in the order in which they were reviewed.
	slices.SortFunc(u.outcome.Reverted[reverted:], func(a, b Reversal) int { return places[a.ChangeID] - places[b.ChangeID] })
	version, err := u.tx.Commit(pageID, page.Page(), u.by)
	for _, c := range turned {
		if c.Undone, c.dirty = !u.Redo, true; !u.Redo && c.Kind != diff.Delete && now.Find(c.BlockID) == nil && page.Find(c.BlockID) == nil {
			c.version = -c.version // see catchUp
		} else {
			c.version = version
		}
	}
	return err
}

// reverse merges one commit backwards into page, and returns the changes that are dealt with.
func (u *undoing) reverse(backwards diff.Pair, changes []*Change, now, page *doc.Outline) (turned []*Change) {
	wanted := inPair(changes)
	if !u.Redo {
		for i := range wanted {
			wanted[i] = wanted[i].Inverse()
		}
	}
	conflicts := backwards.Merge(page, wanted, nil)
	for i, c := range changes {
		entry := Reversal{PageID: c.PageID, BlockID: c.BlockID, ChangeID: c.ID, Kind: c.Kind, PageName: u.pageName, Now: shown(now, c)}
		switch conflicts[i] {
		case "":
			if entry.Result = shown(page, c); entry.Now != nil || entry.Result != nil {
				u.outcome.Reverted = append(u.outcome.Reverted, entry)
			}
			turned = append(turned, c)
		case diff.Gone: // the block was deleted, so nothing of the run is left in it
			turned = append(turned, c)
		default:
			entry.Result, entry.Reason = shown(backwards.After, c), conflictReasons[conflicts[i]]
			u.outcome.Conflicts = append(u.outcome.Conflicts, entry)
		}
	}
	return turned
}

// shown returns the part of a page that a change is about, or nil.
func shown(page *doc.Outline, c *Change) *doc.Node {
	switch b := page.Find(c.BlockID); {
	case b == nil:
		return nil
	case c.Kind == diff.Update:
		return b.Own()
	default:
		return b.Node()
	}
}
