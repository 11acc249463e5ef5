package workspace

import (
	"cmp"
	"context"
	"crypto/rand"

	"stet/domain/fault"
	"stet/domain/store"
)

// account is a member with the ways in that they have. It belongs to no one workspace.
type account struct {
	Member
	passwordHash string // empty for someone who signs in only through a provider
	emailProved  bool   // by the operator or a provider; someone who is invited may type any address
	linked       bool   // to a provider
}

// findAccount looks in the column id or email, and returns the zero account if there is none.
func findAccount(ctx context.Context, q store.Querier, column, value string) (account, error) {
	return store.One(ctx, q, nil, func(a *account) []any {
		return []any{&a.ID, &a.Email, &a.Name, &a.passwordHash, &a.emailProved, &a.linked}
	}, `SELECT id, email, name, password_hash, email_proved, EXISTS (SELECT 1 FROM identities WHERE member_id = id)
		FROM members WHERE `+column+` = ?`, value)
}

func (a account) insert(tx *store.Tx) error {
	return mustAffect(tx, fault.New(fault.InvalidRequest, "%s already has an account", a.Email),
		`INSERT INTO members (id, email, name, password_hash, email_proved, created_at) VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (email) DO NOTHING`,
		a.ID, a.Email, a.Name, a.passwordHash, a.emailProved, store.Now())
}

// WaysIn says how a member can sign in.
type WaysIn struct{ Password, Provider bool }

// WaysIn returns the caller's own.
func (s *Service) WaysIn(ctx context.Context, caller Caller) (WaysIn, error) {
	a, err := findAccount(ctx, s.db, "id", caller.Member.ID)
	return WaysIn{Password: a.passwordHash != "", Provider: a.linked}, err
}

// RenameMember changes the caller's own name.
func (s *Service) RenameMember(ctx context.Context, caller Caller, name string) error {
	name, err := requiredLine("the name", name)
	if err != nil || name == caller.Member.Name {
		return err
	}
	return s.db.Write(ctx, func(tx *store.Tx) error {
		if err := tx.Exec(`UPDATE members SET name = ? WHERE id = ?`, name, caller.Member.ID); err != nil {
			return err
		}
		return auditAccount(tx, caller.Member.ID, done("rename_member", caller.Member.Name+" → "+name))
	})
}

// ChangePassword ends the caller's other sessions, and returns a new secret for this one.
func (s *Service) ChangePassword(ctx context.Context, caller Caller, current, password string, from Browser) (secret string, err error) {
	found, err := s.checkPassword(ctx, caller.Member.Email, current, from)
	if fault.Is(err, fault.Unauthorized) {
		return "", fault.New(fault.InvalidRequest, "the current password is wrong")
	}
	if err != nil {
		return "", err
	}
	hash, err := hashPassword(password)
	if err != nil {
		return "", err
	}
	secret = rand.Text()
	return secret, s.changeRights(ctx, func(tx *store.Tx) error {
		if err := found.checkUnchanged(ctx, tx); err != nil {
			return err
		}
		return cmp.Or(
			setPassword(tx, found.ID, hash),
			endOtherSessions(tx, caller),
			tx.Exec(`UPDATE sessions SET hash = ?, former_hash = '', rotated_at = ? WHERE id = ?`, digest(secret), store.Now(), caller.Session.ID),
			auditAccount(tx, found.ID, done("change_password", "")),
		)
	})
}

// setPassword also voids a reset link.
func setPassword(tx *store.Tx, memberID, hash string) error {
	if err := tx.Exec(`UPDATE members SET password_hash = ? WHERE id = ?`, hash, memberID); err != nil {
		return err
	}
	return forget(tx, memberID, "password_resets")
}

// forget deletes a member's rows from some tables.
func forget(tx *store.Tx, memberID string, tables ...string) error {
	for _, table := range tables {
		if err := tx.Exec(`DELETE FROM `+table+` WHERE member_id = ?`, memberID); err != nil {
			return err
		}
	}
	return nil
}
