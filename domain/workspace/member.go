package workspace

import (
	"cmp"
	"context"
	"net/mail"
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

func memberColumns(m *Member) []any { return []any{&m.ID, &m.Email, &m.Name} }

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

// SetUp makes the first workspace and its admin, and signs them in. It fails once any member exists.
func (s *Service) SetUp(ctx context.Context, workspaceName string, admin Joiner, from Browser) (entry Entry, err error) {
	if workspaceName, err = requiredLine("the workspace's name", workspaceName); err != nil {
		return Entry{}, err
	}
	made, err := admin.account()
	if err != nil {
		return Entry{}, err
	}
	err = s.db.Write(ctx, func(tx *store.Tx) error {
		if taken, err := hasMembers(ctx, tx); taken || err != nil {
			return cmp.Or[error](err, ErrSetUp)
		}
		if _, err := addToFirst(ctx, tx, made, Admin, workspaceName); err != nil {
			return err
		}
		entry, err = startSession(ctx, tx, made.Member, from)
		return err
	})
	return entry, err
}

// AddMember adds a person to the first workspace, which it makes if there is none. It is for the operator.
func (s *Service) AddMember(ctx context.Context, joiner Joiner) (added Caller, err error) {
	made, err := joiner.account()
	if err := cmp.Or(joiner.Role.Check(), err); err != nil {
		return Caller{}, err
	}
	err = s.db.Write(ctx, func(tx *store.Tx) error {
		added, err = addToFirst(ctx, tx, made, joiner.Role, "Workspace")
		return err
	})
	return added, err
}

func addToFirst(ctx context.Context, tx *store.Tx, made account, role Role, nameIfNew string) (added Caller, err error) {
	added, made.emailProved = Caller{Member: made.Member, Role: role}, true
	if added.Workspace, err = firstWorkspace(ctx, tx); err == nil && added.Workspace.ID == "" {
		added.Workspace = Workspace{ID: store.NewID(), Name: nameIfNew}
		err = added.Workspace.insert(tx)
	}
	if err != nil {
		return Caller{}, err
	}
	return added, cmp.Or(made.insert(tx), seat(ctx, tx, added), Audit(tx, added, done("join", made.Email+": "+string(role))))
}

func (j Joiner) account() (made account, err error) {
	if made.Member, err = newMember(j.Email, j.Name); err == nil {
		made.passwordHash, err = hashPassword(j.Password)
	}
	return made, err
}

func newMember(email, name string) (Member, error) {
	email = normalEmail(email)
	name, err := requiredLine("the name", name)
	return Member{ID: store.NewID(), Email: email, Name: name}, cmp.Or(checkEmail(email), err)
}

func checkEmail(email string) error {
	if address, err := mail.ParseAddress(email); err != nil || address.Address != email || len(email) > 254 {
		return fault.New(fault.InvalidRequest, "%.80q is not an email address", email)
	}
	return nil
}

// normalEmail lowers only A to Z. Unicode's rules would make one address of two: the kelvin sign lowers to k.
func normalEmail(email string) string {
	return strings.Map(func(r rune) rune {
		if 'A' <= r && r <= 'Z' {
			return r + 'a' - 'A'
		}
		return r
	}, strings.TrimSpace(email))
}

// Members lists the caller's workspace by name.
func (s *Service) Members(ctx context.Context, caller Caller) ([]Member, error) {
	return store.All(ctx, s.db, memberColumns, `
		SELECT id, email, name FROM members JOIN memberships ON member_id = id
		WHERE workspace_id = ? ORDER BY name, id`, caller.Workspace.ID)
}

// MemberName returns the name of whoever has that id.
func (s *Service) MemberName(ctx context.Context, id string) (string, error) {
	return store.One(ctx, s.db, nil, store.Column[string], `SELECT name FROM members WHERE id = ?`, id)
}

// MemberByEmail finds a member, for a command that runs on the server's own machine.
func (s *Service) MemberByEmail(ctx context.Context, email string) (Member, error) {
	return store.One(ctx, s.db, fault.New(fault.NotFound, "no member has the email %.80q", email),
		memberColumns, `SELECT id, email, name FROM members WHERE email = ?`, normalEmail(email))
}
