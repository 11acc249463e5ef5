package workspace

import (
	"cmp"
	"context"
	"fmt"

	"stet/domain/fault"
	"stet/domain/store"
)

// Seat is a member's place in one workspace.
type Seat struct {
	Member
	Role        Role
	Deactivated bool
}

// Roster lists everyone who is or was in the caller's workspace, by name, the deactivated last.
func (s *Service) Roster(ctx context.Context, caller Caller) ([]Seat, error) {
	return store.All(ctx, s.db, func(s *Seat) []any { return []any{&s.ID, &s.Email, &s.Name, &s.Role, &s.Deactivated} }, `
		SELECT id, email, name, role, deactivated FROM members JOIN (
			SELECT member_id, role, FALSE AS deactivated FROM memberships WHERE workspace_id = ?
			UNION ALL SELECT member_id, role, TRUE FROM deactivations WHERE workspace_id = ?) seats ON member_id = id
		ORDER BY deactivated, LOWER(name), id`, caller.Workspace.ID, caller.Workspace.ID)
}

// findSeat looks in memberships or in deactivations.
func findSeat(ctx context.Context, q store.Querier, caller Caller, memberID, table string) (Seat, error) {
	return store.One(ctx, q, fault.New(fault.NotFound, "the list of members has changed; reload it"),
		func(s *Seat) []any { return []any{&s.ID, &s.Email, &s.Name, &s.Role} },
		`SELECT id, email, name, role FROM `+table+` JOIN members ON id = member_id WHERE id = ? AND workspace_id = ?`, memberID, caller.Workspace.ID)
}

// manage makes an admin's change to who is in the workspace. It refuses one that leaves no admin, and
// voids the invitations of whoever is no longer one, who could otherwise let themselves back in.
func (s *Service) manage(ctx context.Context, caller Caller, change func(*store.Tx) error) error {
	if err := caller.CheckManage(); err != nil {
		return err
	}
	const admins = `SELECT member_id FROM memberships WHERE workspace_id = ? AND role = 'admin'`
	return s.changeRights(ctx, func(tx *store.Tx) error {
		if err := change(tx); err != nil {
			return err
		}
		last := fault.New(fault.InvalidRequest, "a workspace needs an admin; make someone else one first")
		if _, err := store.One(ctx, tx, last, store.Column[string], admins+` LIMIT 1`, caller.Workspace.ID); err != nil {
			return err
		}
		return tx.Exec(`DELETE FROM invitations WHERE workspace_id = ? AND invited_by NOT IN (`+admins+`)`, caller.Workspace.ID, caller.Workspace.ID)
	})
}

// SetRole changes what a member may do.
func (s *Service) SetRole(ctx context.Context, caller Caller, memberID string, role Role) error {
	return s.manage(ctx, caller, func(tx *store.Tx) error {
		seat, err := findSeat(ctx, tx, caller, memberID, "memberships")
		if err := cmp.Or(err, role.Check()); err != nil || seat.Role == role {
			return err
		}
		return cmp.Or(
			tx.Exec(`UPDATE memberships SET role = ? WHERE member_id = ? AND workspace_id = ?`, role, memberID, caller.Workspace.ID),
			Audit(tx, caller, done("set_role", fmt.Sprintf("%s: %s → %s", seat.Email, seat.Role, role))),
		)
	})
}

// Deactivate shuts a member out of the workspace. What they wrote keeps their name.
// If it was their last, their sessions and tokens end for good.
func (s *Service) Deactivate(ctx context.Context, caller Caller, memberID string) error {
	return s.manage(ctx, caller, func(tx *store.Tx) error {
		if err := moveSeat(ctx, tx, caller, memberID, "memberships", "deactivations", "deactivate_member"); err != nil {
			return err
		}
		if left, err := callers(ctx, tx, memberID); err != nil || len(left) > 0 {
			return err
		}
		return forget(tx, memberID, "sessions", "tokens", "password_resets")
	})
}

// Reactivate lets a member back in, with the role that they had.
func (s *Service) Reactivate(ctx context.Context, caller Caller, memberID string) error {
	return s.manage(ctx, caller, func(tx *store.Tx) error {
		return moveSeat(ctx, tx, caller, memberID, "deactivations", "memberships", "reactivate_member")
	})
}

func moveSeat(ctx context.Context, tx *store.Tx, caller Caller, memberID, from, to, operation string) error {
	seat, err := findSeat(ctx, tx, caller, memberID, from)
	if err != nil {
		return err
	}
	return cmp.Or(
		tx.Exec(`DELETE FROM `+from+` WHERE member_id = ? AND workspace_id = ?`, memberID, caller.Workspace.ID),
		tx.Exec(`INSERT INTO `+to+` (member_id, workspace_id, role, created_at) VALUES (?, ?, ?, ?)`, memberID, caller.Workspace.ID, seat.Role, store.Now()),
		Audit(tx, caller, done(operation, seat.Email)),
	)
}

// seat puts a member into a workspace that they have never been in.
func seat(ctx context.Context, tx *store.Tx, who Caller) error {
	if _, err := findSeat(ctx, tx, who, who.Member.ID, "deactivations"); err == nil {
		return fault.New(fault.Forbidden, "you were deactivated in %s; ask one of its admins to reactivate you", who.Workspace.Name)
	} else if fault.From(err) == nil {
		return err
	}
	return mustAffect(tx, fault.New(fault.InvalidRequest, "%s is already a member of %s", who.Member.Email, who.Workspace.Name),
		`INSERT INTO memberships (member_id, workspace_id, role, created_at) VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING`,
		who.Member.ID, who.Workspace.ID, who.Role, store.Now())
}
