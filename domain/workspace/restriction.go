package workspace

import (
	"context"
	"slices"

	"stet/domain/fault"
	"stet/domain/store"
)

// Restriction says why not every member may see a page.
type Restriction int

// A page may be restricted both here and above. It then counts as restricted here.
const (
	Unrestricted Restriction = iota
	RestrictedAbove
	RestrictedHere
)

// MaxGrantees is how many members and groups one page can name.
const MaxGrantees = 1000

// Restrict lets only some members and groups, and the caller, see a page and those under it.
func (s *Service) Restrict(ctx context.Context, caller Caller, pageID string, granteeIDs []string) error {
	return s.changeAccess(ctx, caller, pageID, "set_access", func(tx *store.Tx, _ Page) error {
		if err := checkGrantees(ctx, tx, caller, len(granteeIDs), granteeIDs...); err != nil {
			return err
		}
		return restrict(tx, caller, pageID, granteeIDs)
	})
}

// AmendRestriction restricts a page if it is not yet, lets one member or group in, and takes one out. Either id may be empty.
func (s *Service) AmendRestriction(ctx context.Context, caller Caller, pageID, add, remove string) error {
	return s.changeAccess(ctx, caller, pageID, "set_access", func(tx *store.Tx, _ Page) error {
		granteeIDs, err := grantsOf(ctx, tx, pageID)
		if err == nil && add != "" {
			granteeIDs = append(granteeIDs, add)
			err = checkGrantees(ctx, tx, caller, len(granteeIDs), add)
		}
		if err != nil {
			return err
		}
		return restrict(tx, caller, pageID, slices.DeleteFunc(granteeIDs, func(id string) bool { return id == remove }))
	})
}

func checkGrantees(ctx context.Context, tx *store.Tx, caller Caller, total int, newIDs ...string) error {
	if total > MaxGrantees {
		return fault.New(fault.TooLarge, "a page names at most %d members and groups; put them in a group", MaxGrantees)
	}
	for _, id := range newIDs {
		if _, err := store.One(ctx, tx, fault.New(fault.InvalidRequest, "no member or group here has the id %.40q", id), store.Column[string], `
			SELECT member_id FROM memberships WHERE member_id = ? AND workspace_id = ? UNION ALL SELECT id FROM member_groups WHERE id = ? AND workspace_id = ?`,
			id, caller.Workspace.ID, id, caller.Workspace.ID); err != nil {
			return err
		}
	}
	return nil
}

// restrict adds the caller's member, if it has one, to the grantees, unless one of their groups is among them.
func restrict(tx *store.Tx, caller Caller, pageID string, granteeIDs []string) error {
	if err := tx.Exec(`DELETE FROM grants WHERE page_id = ?`, pageID); err != nil {
		return err
	}
	for _, id := range granteeIDs {
		if err := tx.Exec(`INSERT INTO grants VALUES (?, ?) ON CONFLICT DO NOTHING`, pageID, id); err != nil {
			return err
		}
	}
	if err := tx.Exec(`INSERT INTO grants SELECT ?, id FROM members WHERE id = ? AND NOT EXISTS (
			SELECT 1 FROM grants WHERE page_id = ? AND grantee_id IN (SELECT id FROM grantees WHERE member_id = ?))`,
		pageID, caller.Member.ID, pageID, caller.Member.ID); err != nil {
		return err
	}
	return tx.Exec(withSubtree+`INSERT INTO guards SELECT id, ? FROM subtree WHERE TRUE ON CONFLICT DO NOTHING`, pageID, caller.Workspace.ID, pageID)
}

// Unrestrict lifts a page's own restriction. Those of the pages above and below it stay.
func (s *Service) Unrestrict(ctx context.Context, caller Caller, pageID string) error {
	return s.changeAccess(ctx, caller, pageID, "lift_restriction", func(tx *store.Tx, _ Page) error {
		if err := tx.Exec(`DELETE FROM grants WHERE page_id = ?`, pageID); err != nil {
			return err
		}
		return tx.Exec(`DELETE FROM guards WHERE guard_id = ?`, pageID)
	})
}

func (s *Service) changeAccess(ctx context.Context, caller Caller, pageID, deed string, change func(*store.Tx, Page) error) error {
	if err := caller.CheckShare(); err != nil {
		return err
	}
	return s.changeRights(ctx, func(tx *store.Tx) error {
		page, err := findPage(ctx, tx, caller, pageID)
		if err != nil {
			return err
		}
		if err := change(tx, page); err != nil {
			return err
		}
		return Audit(tx, caller, Deed{Operation: deed, PageID: pageID, Outcome: "done"})
	})
}

// keepRestriction gives a page a restriction of its own that lets in nobody whom another page's restrictions keep out.
// It is for a copy, and for a page that is about to lose its place under a restricted one.
func keepRestriction(ctx context.Context, tx *store.Tx, caller Caller, pageID string, like Page) error {
	if like.Restriction == Unrestricted {
		return nil
	}
	// A group stays if every restriction names it, and a member if one names them and none keeps them out.
	granteeIDs, err := store.All(ctx, tx, store.Column[string], `
		SELECT DISTINCT named.grantee_id FROM guards own JOIN grants named ON named.page_id = own.guard_id
		WHERE own.page_id = ? AND NOT EXISTS (SELECT 1 FROM guards other WHERE other.page_id = own.page_id AND NOT EXISTS (
			SELECT 1 FROM grants WHERE grants.page_id = other.guard_id AND (grants.grantee_id = named.grantee_id
				OR grants.grantee_id IN (SELECT group_id FROM group_members WHERE member_id = named.grantee_id))))`, like.ID)
	if err != nil {
		return err
	}
	return restrict(tx, caller, pageID, granteeIDs)
}

// restrictCopy makes a new page as restricted as its original, unless its place already does.
func (c PageChange) restrictCopy(ctx context.Context, tx *store.Tx, caller Caller, original Page) error {
	if original.Restriction == Unrestricted || original.Restriction == RestrictedAbove && original.ParentID == c.ParentID {
		return nil
	}
	return keepRestriction(ctx, tx, caller, c.PageID, original)
}

// RestrictAhead hides a private page that is only proposed from all but the member for whom it is, who alone can then accept it.
func (c PageChange) RestrictAhead(tx *store.Tx, member Member) error {
	if !c.Private {
		return nil
	}
	return restrict(tx, Caller{Member: member}, c.PageID, nil)
}

// Readers lists the members who can see a page, by name.
func (s *Service) Readers(ctx context.Context, caller Caller, page Page) ([]Member, error) {
	members, err := s.Members(ctx, caller)
	if err != nil || page.Restriction == Unrestricted {
		return members, err
	}
	readers, err := readerIDs(ctx, s.db, caller, page.ID)
	return slices.DeleteFunc(members, func(m Member) bool { return !readers[m.ID] }), err
}

// readerIDs is the set of members from whom no restriction hides a page.
func readerIDs(ctx context.Context, q store.Querier, caller Caller, pageID string) (map[string]bool, error) {
	ids, err := store.All(ctx, q, store.Column[string],
		`SELECT member_id FROM memberships WHERE workspace_id = ? AND`+unhiddenFrom("= ?", "memberships.member_id"), caller.Workspace.ID, pageID)
	return setOf(ids), err
}
