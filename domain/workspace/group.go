package workspace

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"stet/domain/fault"
	"stet/domain/store"
)

// Group is some members under a name, to whom a page can be restricted.
type Group struct {
	ID, Name string
	Members  []Member
}

// Groups lists the groups of the caller's workspace by name.
func (s *Service) Groups(ctx context.Context, caller Caller) ([]Group, error) {
	groups, err := listGroups(ctx, s.db, caller)
	if err != nil || len(groups) == 0 {
		return nil, err
	}
	members, err := s.Members(ctx, caller)
	if err != nil {
		return nil, err
	}
	type seat struct{ memberID, groupID string }
	seats, err := store.All(ctx, s.db, func(s *seat) []any { return []any{&s.memberID, &s.groupID} },
		`SELECT member_id, group_id FROM group_members JOIN member_groups ON id = group_id WHERE workspace_id = ?`, caller.Workspace.ID)
	groupsOf, in := map[string][]string{}, map[string][]Member{}
	for _, s := range seats {
		groupsOf[s.memberID] = append(groupsOf[s.memberID], s.groupID)
	}
	for _, m := range members {
		for _, id := range groupsOf[m.ID] {
			in[id] = append(in[id], m)
		}
	}
	for i, g := range groups {
		groups[i].Members = in[g.ID]
	}
	return groups, err
}

func listGroups(ctx context.Context, q store.Querier, caller Caller) ([]Group, error) {
	return store.All(ctx, q, func(g *Group) []any { return []any{&g.ID, &g.Name} },
		`SELECT id, name FROM member_groups WHERE workspace_id = ? ORDER BY LOWER(name), id`, caller.Workspace.ID)
}

// AddGroup makes an empty group and returns its id.
func (s *Service) AddGroup(ctx context.Context, caller Caller, name string) (string, error) {
	id := store.NewID()
	return id, s.changeGroups(ctx, caller, func(tx *store.Tx, groups []Group) (err error) {
		if name, err = freeName(groups, id, name); err != nil {
			return err
		}
		return cmp.Or(tx.Exec(`INSERT INTO member_groups VALUES (?, ?, ?)`, id, caller.Workspace.ID, name), Audit(tx, caller, done("add_group", name)))
	})
}

// RenameGroup gives a group another name.
func (s *Service) RenameGroup(ctx context.Context, caller Caller, id, name string) error {
	return s.changeGroup(ctx, caller, id, "", "rename_group", func(tx *store.Tx, groups []Group) (err error) {
		if name, err = freeName(groups, id, name); err != nil {
			return err
		}
		return tx.Exec(`UPDATE member_groups SET name = ? WHERE id = ?`, name, id)
	})
}

// DeleteGroup removes a group. The pages that named it stay restricted.
func (s *Service) DeleteGroup(ctx context.Context, caller Caller, id string) error {
	return s.changeGroup(ctx, caller, id, "", "delete_group", func(tx *store.Tx, _ []Group) error {
		if err := tx.Exec(`DELETE FROM grants WHERE grantee_id = ?`, id); err != nil {
			return err
		}
		return tx.Exec(`DELETE FROM member_groups WHERE id = ?`, id)
	})
}

// JoinGroup puts a member in a group.
func (s *Service) JoinGroup(ctx context.Context, caller Caller, id, memberID string) error {
	deed := "add_to_group"
	if memberID == caller.Member.ID {
		deed = "add_self_to_group" // the way for an admin to see its pages, so the log sets it apart
	}
	return s.changeGroup(ctx, caller, id, memberID, deed, func(tx *store.Tx, _ []Group) error {
		if _, err := store.One(ctx, tx, fault.New(fault.InvalidRequest, "choose a member of this workspace"), store.Column[string],
			`SELECT member_id FROM memberships WHERE member_id = ? AND workspace_id = ?`, memberID, caller.Workspace.ID); err != nil {
			return err
		}
		return tx.Exec(`INSERT INTO group_members VALUES (?, ?) ON CONFLICT DO NOTHING`, memberID, id)
	})
}

// LeaveGroup takes a member out of a group.
func (s *Service) LeaveGroup(ctx context.Context, caller Caller, id, memberID string) error {
	return s.changeGroup(ctx, caller, id, memberID, "remove_from_group", func(tx *store.Tx, _ []Group) error {
		return tx.Exec(`DELETE FROM group_members WHERE member_id = ? AND group_id = ?`, memberID, id)
	})
}

// changeGroup records the group's name, and the address of the member whom the deed concerns, if any.
func (s *Service) changeGroup(ctx context.Context, caller Caller, id, memberID, deed string, change func(*store.Tx, []Group) error) error {
	return s.changeGroups(ctx, caller, func(tx *store.Tx, groups []Group) error {
		at := slices.IndexFunc(groups, func(g Group) bool { return g.ID == id })
		if at < 0 {
			return fault.New(fault.NotFound, "there is no such group; it may have been deleted")
		}
		if err := change(tx, groups); err != nil {
			return err
		}
		emails, err := store.All(ctx, tx, store.Column[string],
			`SELECT email FROM members JOIN memberships ON member_id = members.id WHERE members.id = ? AND workspace_id = ?`, memberID, caller.Workspace.ID)
		return cmp.Or(err, Audit(tx, caller, done(deed, strings.Join(append(emails, groups[at].Name), ": "))))
	})
}

func (s *Service) changeGroups(ctx context.Context, caller Caller, change func(*store.Tx, []Group) error) error {
	if err := caller.CheckManage(); err != nil {
		return err
	}
	return s.changeRights(ctx, func(tx *store.Tx) error {
		groups, err := listGroups(ctx, tx, caller)
		if err != nil {
			return err
		}
		return change(tx, groups)
	})
}

func freeName(groups []Group, id, name string) (string, error) {
	name, err := requiredLine("the name", name)
	if err == nil && slices.ContainsFunc(groups, func(g Group) bool { return g.ID != id && strings.EqualFold(g.Name, name) }) {
		return "", fault.New(fault.InvalidRequest, "another group is called %q; choose another name", name)
	}
	return name, err
}
