package workspace

import (
	"cmp"
	"context"
	"crypto/rand"
	"strings"
	"time"

	"stet/domain/fault"
	"stet/domain/store"
)

// MaxInvitationDays is the longest life of an invitation.
const MaxInvitationDays = 30

var errNoInvitation = fault.New(fault.NotFound, "this invitation was used, revoked or has expired; ask an admin for a new one")

// Invitation lets one person into a workspace. Only a digest of its link is kept.
type Invitation struct {
	ID        string
	Workspace Workspace
	InvitedBy string // a name
	Role      Role
	Email     string // of the only person who may use it, if it names one
	ExpiresAt store.Time
}

const selectInvitations = `
	SELECT i.id, w.id, w.name, m.name, role, i.email, expires_at
	FROM invitations i JOIN workspaces w ON w.id = workspace_id JOIN members m ON m.id = invited_by WHERE expires_at > ? `

func invitationColumns(i *Invitation) []any {
	return []any{&i.ID, &i.Workspace.ID, &i.Workspace.Name, &i.InvitedBy, &i.Role, &i.Email, &i.ExpiresAt}
}

func (i Invitation) detail() string { return strings.TrimPrefix(i.Email+": "+string(i.Role), ": ") }

// Invite returns the key of a link that works once. With no email, it works for whoever has it.
func (s *Service) Invite(ctx context.Context, caller Caller, email string, role Role, days int) (key string, err error) {
	key, now := rand.Text(), store.Now()
	i := Invitation{ID: store.NewID(), Role: role, Email: normalEmail(email), ExpiresAt: now.Add(time.Duration(days) * 24 * time.Hour)}
	return key, s.manage(ctx, caller, func(tx *store.Tx) error {
		if days < 1 || days > MaxInvitationDays {
			return fault.New(fault.InvalidRequest, "an invitation lasts from 1 to %d days", MaxInvitationDays)
		}
		if err := cmp.Or(role.Check(), checkInvitee(ctx, tx, caller, i.Email)); err != nil {
			return err
		}
		return cmp.Or(
			tx.Exec(`DELETE FROM invitations WHERE expires_at <= ?`, now),
			tx.Exec(`INSERT INTO invitations VALUES (?, ?, ?, ?, ?, ?, ?, ?)`, i.ID, digest(key), caller.Workspace.ID, caller.Member.ID, role, i.Email, now, i.ExpiresAt),
			Audit(tx, caller, done("invite", i.detail())),
		)
	})
}

func checkInvitee(ctx context.Context, tx *store.Tx, caller Caller, email string) error {
	if email == "" {
		return nil
	}
	listed, err := store.One(ctx, tx, nil, store.Column[bool], `SELECT EXISTS (SELECT 1 FROM members WHERE email = ? AND id IN (
		SELECT member_id FROM memberships WHERE workspace_id = ? UNION SELECT member_id FROM deactivations WHERE workspace_id = ?))`,
		email, caller.Workspace.ID, caller.Workspace.ID)
	if listed {
		return fault.New(fault.InvalidRequest, "%s is already in the list of members", email)
	}
	return cmp.Or(err, checkEmail(email))
}

// Invitations lists those of the caller's workspace that can still be used, the newest first.
func (s *Service) Invitations(ctx context.Context, caller Caller) ([]Invitation, error) {
	if err := caller.CheckManage(); err != nil {
		return nil, err
	}
	return store.All(ctx, s.db, invitationColumns, selectInvitations+`AND workspace_id = ? ORDER BY i.created_at DESC, i.id`, store.Now(), caller.Workspace.ID)
}

// RevokeInvitation voids a link.
func (s *Service) RevokeInvitation(ctx context.Context, caller Caller, id string) error {
	return s.manage(ctx, caller, func(tx *store.Tx) error {
		i, err := store.One(ctx, tx, fault.New(fault.NotFound, "that invitation was already used or revoked"), invitationColumns,
			selectInvitations+`AND workspace_id = ? AND i.id = ?`, 0, caller.Workspace.ID, id)
		if err != nil {
			return err
		}
		return cmp.Or(tx.Exec(`DELETE FROM invitations WHERE id = ?`, id), Audit(tx, caller, done("revoke_invitation", i.detail())))
	})
}

// Invitation returns what a link offers.
func (s *Service) Invitation(ctx context.Context, key string) (Invitation, error) {
	return findInvitation(ctx, s.db, key)
}

func findInvitation(ctx context.Context, q store.Querier, key string) (Invitation, error) {
	return store.One(ctx, q, errNoInvitation, invitationColumns, selectInvitations+`AND hash = ?`, store.Now(), digest(key))
}
