package workspace

import (
	"context"
	"net/mail"
	"slices"
	"strings"

	"stet/domain/fault"
	"stet/domain/store"
)

// Member is a person with an account.
type Member struct {
	ID    string `json:"id"`
	Email string `json:"email"`
	Name  string `json:"name"`
}

// Joiner is a person who is to become a member.
type Joiner struct {
	Email, Name, Password string
	Role                  Role
}

// ErrSetUp refuses the first-start link once it has been overtaken.
var ErrSetUp = fault.New(fault.Forbidden, "this server is already set up; sign in instead")

// HasMembers reports whether the server has been set up.
func (s *Service) HasMembers(ctx context.Context) (bool, error) { return hasMembers(ctx, s.db) }

func hasMembers(ctx context.Context, q store.Querier) (bool, error) {
	return store.One(ctx, q, nil, store.Column[bool], `SELECT EXISTS (SELECT 1 FROM members)`)
}

// SetUp makes the first workspace and its admin. It fails once any member exists.
func (s *Service) SetUp(ctx context.Context, workspaceName string, admin Joiner) (Caller, error) {
	workspaceName, err := requiredLine("the workspace's name", workspaceName)
	if err != nil {
		return Caller{}, err
	}
	admin.Role = Admin
	return s.join(ctx, admin, workspaceName, func(tx *store.Tx) error {
		taken, err := hasMembers(ctx, tx)
		if taken {
			return ErrSetUp
		}
		return err
	})
}

// AddMember adds a person to the first workspace, which it makes if there is none.
func (s *Service) AddMember(ctx context.Context, joiner Joiner) (Caller, error) {
	return s.join(ctx, joiner, "Workspace", func(*store.Tx) error { return nil })
}

func (s *Service) join(ctx context.Context, joiner Joiner, workspaceName string, check func(*store.Tx) error) (Caller, error) {
	member, err := joiner.member()
	if err != nil {
		return Caller{}, err
	}
	hash, err := hashPassword(joiner.Password)
	if err != nil {
		return Caller{}, err
	}
	caller, now := Caller{Member: member, Role: joiner.Role}, store.Now()
	err = s.db.Write(ctx, func(tx *store.Tx) error {
		if err := check(tx); err != nil {
			return err
		}
		if caller.Workspace, err = firstWorkspace(ctx, tx, workspaceName); err != nil {
			return err
		}
		added, err := tx.Affect(`INSERT INTO members VALUES (?, ?, ?, ?, ?) ON CONFLICT (email) DO NOTHING`,
			member.ID, member.Email, member.Name, hash, now)
		if err != nil {
			return err
		}
		if added == 0 {
			return fault.New(fault.InvalidRequest, "%s is already a member", member.Email)
		}
		return tx.Exec(`INSERT INTO memberships VALUES (?, ?, ?, ?)`, member.ID, caller.Workspace.ID, joiner.Role, now)
	})
	return caller, err
}

func (j Joiner) member() (Member, error) {
	email := normalEmail(j.Email)
	if address, err := mail.ParseAddress(email); err != nil || address.Address != email || len(email) > 254 {
		return Member{}, fault.New(fault.InvalidRequest, "%.80q is not an email address", j.Email)
	}
	if !slices.Contains([]Role{Admin, Editor, Commenter, Viewer}, j.Role) {
		return Member{}, fault.New(fault.InvalidRequest, "the role must be admin, editor, commenter or viewer")
	}
	name, err := requiredLine("the name", j.Name)
	return Member{ID: store.NewID(), Email: email, Name: name}, err
}

func normalEmail(email string) string { return strings.ToLower(strings.TrimSpace(email)) }

func firstWorkspace(ctx context.Context, tx *store.Tx, nameIfNew string) (Workspace, error) {
	w, err := store.One(ctx, tx, nil, func(w *Workspace) []any { return []any{&w.ID, &w.Name} },
		`SELECT id, name FROM workspaces ORDER BY created_at, id LIMIT 1`)
	if err != nil || w.ID != "" {
		return w, err
	}
	w = Workspace{ID: store.NewID(), Name: nameIfNew}
	return w, tx.Exec(`INSERT INTO workspaces VALUES (?, ?, ?)`, w.ID, w.Name, store.Now())
}

// Members lists the caller's workspace by name.
func (s *Service) Members(ctx context.Context, caller Caller) ([]Member, error) {
	return store.All(ctx, s.db, func(m *Member) []any { return []any{&m.ID, &m.Email, &m.Name} }, `
		SELECT id, email, name FROM members JOIN memberships ON member_id = id
		WHERE workspace_id = ? ORDER BY name, id`, caller.Workspace.ID)
}

// callers returns a member as they stand in each of their workspaces, the oldest membership first.
func (s *Service) callers(ctx context.Context, memberID string) ([]Caller, error) {
	return store.All(ctx, s.db, func(c *Caller) []any {
		return []any{&c.Member.ID, &c.Member.Email, &c.Member.Name, &c.Workspace.ID, &c.Workspace.Name, &c.Role}
	}, `SELECT m.id, m.email, m.name, w.id, w.name, role
		FROM memberships JOIN members m ON m.id = member_id JOIN workspaces w ON w.id = workspace_id
		WHERE member_id = ? ORDER BY memberships.created_at`, memberID)
}

// MemberName returns the name of whoever has that id.
func (s *Service) MemberName(ctx context.Context, id string) (string, error) {
	return store.One(ctx, s.db, nil, store.Column[string], `SELECT name FROM members WHERE id = ?`, id)
}

// MemberByEmail finds a member, for a command that runs on the server's own machine.
func (s *Service) MemberByEmail(ctx context.Context, email string) (Member, error) {
	return store.One(ctx, s.db, fault.New(fault.NotFound, "no member has the email %.80q", email),
		func(m *Member) []any { return []any{&m.ID, &m.Email, &m.Name} }, `SELECT id, email, name FROM members WHERE email = ?`, normalEmail(email))
}
