package workspace

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"stet/domain/fault"
	"stet/domain/store"
)

// Identity is a person as an OpenID provider vouches for them. The provider has verified the email.
type Identity struct{ Issuer, Subject, Email, Name string }

// Welcome says how someone who has no account may get one through a provider.
type Welcome struct {
	Invitation string // the key of a link
	Role       Role   // in the first workspace, without an invitation; empty for none
}

// ErrProvePassword holds back the linking of an account whose email nobody has vouched for. Someone
// else may have made it under that address, and would keep a way into all that its owner is later given.
var ErrProvePassword = fault.New(fault.Unauthorized, "you have an account with a password; enter it once to connect single sign-on")

// SignInAs starts a session for someone whom a provider vouches for.
func (s *Service) SignInAs(ctx context.Context, identity Identity, welcome Welcome, from Browser) (entry Entry, err error) {
	err = s.db.Write(ctx, func(tx *store.Tx) error {
		member, err := identify(ctx, tx, identity, welcome)
		if err != nil {
			return err
		}
		var joined Workspace
		if welcome.Invitation != "" {
			if joined, err = useInvitation(ctx, tx, welcome.Invitation, member); err != nil {
				return err
			}
		}
		entry, err = startSession(ctx, tx, member, from)
		entry.WorkspaceID = joined.ID
		return err
	})
	return entry, err
}

// identify finds a member by the provider's subject, which outlasts a change of email, and else by email.
func identify(ctx context.Context, tx *store.Tx, identity Identity, welcome Welcome) (Member, error) {
	member, err := store.One(ctx, tx, nil, memberColumns,
		`SELECT id, email, name FROM identities JOIN members ON id = member_id WHERE issuer = ? AND subject = ?`, identity.Issuer, identity.Subject)
	if err != nil || member.ID != "" {
		return member, err
	}
	found, err := findAccount(ctx, tx, "email", normalEmail(identity.Email))
	switch {
	case err != nil:
		return Member{}, err
	case found.ID == "":
		found.Member, err = welcome.admit(ctx, tx, identity)
	case !found.emailProved:
		err = ErrProvePassword
	}
	if err != nil {
		return Member{}, err
	}
	return found.Member, link(tx, found.Member, identity)
}

func (w Welcome) admit(ctx context.Context, tx *store.Tx, identity Identity) (Member, error) {
	if w.Invitation == "" && w.Role == "" {
		return Member{}, fault.New(fault.Forbidden, "%s is no member here; ask an admin for an invitation", identity.Email)
	}
	mailbox, _, _ := strings.Cut(identity.Email, "@")
	member, err := newMember(identity.Email, fmt.Sprintf("%.100s", cmp.Or(strings.TrimSpace(identity.Name), mailbox)))
	if err != nil {
		return Member{}, err
	}
	if err := (account{Member: member, emailProved: true}).insert(tx); err != nil || w.Invitation != "" {
		return member, err
	}
	who := Caller{Member: member, Role: w.Role}
	if who.Workspace, err = firstWorkspace(ctx, tx); err == nil && who.Workspace.ID == "" {
		err = fault.New(fault.Forbidden, "this server is not set up yet; open the link that it printed when it started")
	}
	if err != nil {
		return Member{}, err
	}
	return member, cmp.Or(seat(ctx, tx, who), Audit(tx, who, done("join", member.Email+": "+string(w.Role))))
}

// link refuses a second subject for one member: an address that was given to someone new must not bring the old account with it.
func link(tx *store.Tx, member Member, identity Identity) error {
	return cmp.Or(
		mustAffect(tx, fault.New(fault.Forbidden, "%s is connected to another account at the provider; ask the server's operator to run `stet user reset`", member.Email),
			`INSERT INTO identities VALUES (?, ?, ?) ON CONFLICT DO NOTHING`, identity.Issuer, identity.Subject, member.ID),
		tx.Exec(`UPDATE members SET email_proved = 1 WHERE id = ?`, member.ID),
		auditAccount(tx, member.ID, done("connect_provider", identity.Issuer)),
	)
}
