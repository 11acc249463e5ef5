package workspace

import (
	"cmp"
	"context"

	"stet/domain/store"
)

// AddWorkspace makes a workspace with the caller as its admin.
func (s *Service) AddWorkspace(ctx context.Context, caller Caller, name string) (Workspace, error) {
	name, err := requiredLine("the workspace's name", name)
	if err := cmp.Or(caller.CheckManage(), err); err != nil {
		return Workspace{}, err
	}
	founder := Caller{Member: caller.Member, Workspace: Workspace{ID: store.NewID(), Name: name}, Role: Admin}
	return founder.Workspace, s.db.Write(ctx, func(tx *store.Tx) error {
		return cmp.Or(founder.Workspace.insert(tx), seat(ctx, tx, founder), Audit(tx, founder, done("create_workspace", name)))
	})
}

// RenameWorkspace changes the name of the caller's workspace.
func (s *Service) RenameWorkspace(ctx context.Context, caller Caller, name string) error {
	name, err := requiredLine("the workspace's name", name)
	if err := cmp.Or(caller.CheckManage(), err); err != nil || name == caller.Workspace.Name {
		return err
	}
	return s.db.Write(ctx, func(tx *store.Tx) error {
		return cmp.Or(
			tx.Exec(`UPDATE workspaces SET name = ? WHERE id = ?`, name, caller.Workspace.ID),
			Audit(tx, caller, done("rename_workspace", caller.Workspace.Name+" → "+name)),
		)
	})
}

func (w Workspace) insert(tx *store.Tx) error {
	return tx.Exec(`INSERT INTO workspaces (id, name, created_at) VALUES (?, ?, ?)`, w.ID, w.Name, store.Now())
}

// firstWorkspace returns the oldest, or the zero workspace if there is none.
func firstWorkspace(ctx context.Context, q store.Querier) (Workspace, error) {
	return store.One(ctx, q, nil, func(w *Workspace) []any { return []any{&w.ID, &w.Name} },
		`SELECT id, name FROM workspaces ORDER BY created_at, id LIMIT 1`)
}

// callers returns a member as they stand in each of their workspaces, the oldest first.
func callers(ctx context.Context, q store.Querier, memberID string) ([]Caller, error) {
	in, err := store.All(ctx, q, func(c *Caller) []any {
		return []any{&c.Member.ID, &c.Member.Email, &c.Member.Name, &c.Workspace.ID, &c.Workspace.Name, &c.Role}
	}, `SELECT m.id, m.email, m.name, w.id, w.name, role
		FROM memberships JOIN members m ON m.id = member_id JOIN workspaces w ON w.id = workspace_id
		WHERE member_id = ? ORDER BY w.created_at, w.id`, memberID)
	all := make([]Workspace, len(in))
	for i := range in {
		all[i], in[i].Workspaces = in[i].Workspace, all
	}
	return in, err
}

// Switch returns a signed-in member as they stand in the first of some workspaces that they are in, or else as they are.
func (s *Service) Switch(ctx context.Context, person Caller, workspaceIDs ...string) (Caller, error) {
	in, err := callers(ctx, s.db, person.Member.ID)
	for _, id := range workspaceIDs {
		for _, there := range in {
			if there.Workspace.ID == id {
				there.Session = person.Session
				return there, nil
			}
		}
	}
	return person, err
}

// HomeOf returns the id of the workspace that holds a page or an attachment, or nothing. It is for
// choosing among a member's own workspaces, and must not be shown.
func (s *Service) HomeOf(ctx context.Context, id string) (string, error) {
	return store.One(ctx, s.db, nil, store.Column[string],
		`SELECT workspace_id FROM pages WHERE id = COALESCE((SELECT page_id FROM attachments WHERE id = ?), ?)`, id, id)
}
