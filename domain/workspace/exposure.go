package workspace

import (
	"context"
	"slices"

	"stet/domain/fault"
	"stet/domain/store"
)

// Exposure is how a move lets more people see a page.
type Exposure struct {
	// LiftsRestriction says that the page leaves a restricted page above it.
	LiftsRestriction bool `json:"lifts_restriction,omitzero"`
	// Publishes says that it comes within reach of a public link, or that one on or under it opens again.
	Publishes bool `json:"publishes,omitzero"`
}

// Exposes reports whether there is anything to warn of.
func (e Exposure) Exposes() bool { return e.LiftsRestriction || e.Publishes }

// NoteExposure records in a move what it would lay open now. Whoever calls it must show that to a person:
// a move is refused if it would expose more than it has on record.
func (c *PageChange) NoteExposure(ctx context.Context, q store.Querier, caller Caller) error {
	if c.Action != Move {
		return nil
	}
	page, err := findPage(ctx, q, caller, c.PageID)
	if err == nil {
		c.Exposure, err = c.exposure(ctx, q, caller, page)
	}
	if fault.From(err) == nil {
		return err
	}
	return nil // Check refuses it
}

func (c PageChange) checkExposure(ctx context.Context, q store.Querier, caller Caller, page Page) error {
	switch now, err := c.exposure(ctx, q, caller, page); {
	case err != nil:
		return err
	case now.LiftsRestriction && !c.LiftsRestriction:
		return fault.New(fault.StaleVersion, "moving %q now would take it out of a restricted page, and let more people see it", page.Name())
	case now.Publishes && !c.Publishes:
		return fault.New(fault.StaleVersion, "moving %q now would put it under a public link", page.Name())
	}
	return nil
}

func (c PageChange) exposure(ctx context.Context, q store.Querier, caller Caller, page Page) (e Exposure, err error) {
	e.LiftsRestriction, err = store.One(ctx, q, nil, store.Column[bool], `SELECT EXISTS (SELECT 1 FROM guards
		WHERE page_id = ? AND guard_id <> page_id AND guard_id NOT IN (SELECT guard_id FROM guards WHERE page_id = ?))`, page.ID, c.ParentID)
	var parent Page
	if err == nil && c.ParentID != "" {
		parent, err = findPage(ctx, q, caller, c.ParentID)
	}
	if err != nil || page.Restriction == RestrictedHere || parent.Restriction != Unrestricted {
		return e, err
	}
	if e.LiftsRestriction {
		if e.Publishes, err = holdsRestingLink(ctx, q, caller, page); e.Publishes || err != nil {
			return e, err
		}
	}
	e.Publishes, err = store.One(ctx, q, nil, store.Column[bool], `SELECT EXISTS (SELECT 1 FROM shares
		WHERE with_children = 1 AND page_id IN (`+selfAndAbove+`) AND page_id NOT IN (`+selfAndAbove+`))`, parent.ID, publicID(page))
	return e, err
}

// holdsRestingLink reports whether a page, or one under it, has a public link that only the page's restrictions hold off.
func holdsRestingLink(ctx context.Context, q store.Querier, caller Caller, page Page) (bool, error) {
	return store.One(ctx, q, nil, store.Column[bool], withSubtree+`
		SELECT EXISTS (SELECT 1 FROM subtree JOIN shares ON shares.page_id = subtree.id JOIN pages ON pages.id = subtree.id
			WHERE trashed_with = '' AND NOT EXISTS (
				SELECT 1 FROM guards WHERE guards.page_id = subtree.id AND guard_id NOT IN (SELECT guard_id FROM guards WHERE page_id = ?)))`,
		page.ID, caller.Workspace.ID, page.ID)
}

// Spills reports whether the text of any of some pages would reach more people on another: one that is
// free of a restriction that it is under, or that a public link shows which does not show it.
func (s *Service) Spills(ctx context.Context, fromIDs []string, toID string) (bool, error) {
	if !slices.ContainsFunc(fromIDs, func(id string) bool { return id != toID }) {
		return false, nil
	}
	freer, err := store.One(ctx, s.db, nil, store.Column[bool], `SELECT EXISTS (SELECT 1 FROM guards
		WHERE page_id IN (SELECT value FROM json_each(?)) AND guard_id NOT IN (SELECT guard_id FROM guards WHERE page_id = ?))`, store.JSON(fromIDs), toID)
	if freer || err != nil {
		return freer, err
	}
	links, err := s.linksShowing(ctx, toID)
	if err != nil || len(links) == 0 {
		return false, err
	}
	for _, id := range fromIDs {
		own, err := s.linksShowing(ctx, id)
		if err != nil || slices.ContainsFunc(links, func(link Share) bool { return !slices.Contains(own, link) }) {
			return true, err
		}
	}
	return false, nil
}

// publicID is the id of a page that a public link may show as it stands, or nothing.
func publicID(page Page) string {
	if page.Restriction != Unrestricted {
		return ""
	}
	return page.ID
}

// selfAndAbove selects the ids of a page and of those above it.
const selfAndAbove = `WITH RECURSIVE line (id) AS (
	SELECT CAST(? AS TEXT) UNION SELECT parent_id FROM line JOIN pages ON pages.id = line.id) SELECT id FROM line`
