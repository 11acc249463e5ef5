package workspace

import (
	"cmp"
	"context"
	"crypto/rand"
	"time"

	"stet/domain/fault"
	"stet/domain/store"
)

// ResetLife is how long a link to choose a new password lasts.
const ResetLife = 24 * time.Hour

var errNoReset = fault.New(fault.NotFound, "this link was used, replaced or has expired; ask an admin for a new one")

// OfferReset returns the key of a link with which a member of the caller's workspace chooses a new password.
func (s *Service) OfferReset(ctx context.Context, caller Caller, memberID string) (member Member, key string, err error) {
	err = s.manage(ctx, caller, func(tx *store.Tx) error {
		seat, err := findSeat(ctx, tx, caller, memberID, "memberships")
		if err != nil {
			return err
		}
		member = seat.Member
		if err := checkReset(ctx, tx, caller.Member.ID, memberID); err != nil {
			return err
		}
		if key, err = offerReset(tx, memberID, caller.Member.ID); err != nil {
			return err
		}
		return Audit(tx, caller, done("offer_reset", member.Email))
	})
	return member, key, err
}

// OfferResetAsOperator is OfferReset for whoever has the data folder, and so every account already.
func (s *Service) OfferResetAsOperator(ctx context.Context, member Member) (key string, err error) {
	err = s.db.Write(ctx, func(tx *store.Tx) error {
		if key, err = offerReset(tx, member.ID, ""); err != nil {
			return err
		}
		return auditAccount(tx, member.ID, done("offer_reset", "stet user reset"))
	})
	return key, err
}

func offerReset(tx *store.Tx, memberID, madeBy string) (string, error) {
	if err := forget(tx, memberID, "password_resets"); err != nil {
		return "", err
	}
	key := rand.Text()
	return key, tx.Exec(`INSERT INTO password_resets VALUES (?, ?, ?, ?)`, memberID, digest(key), madeBy, store.Now().Add(ResetLife))
}

// checkReset lets an admin hold the key to an account only if it opens nothing that they do not already run.
func checkReset(ctx context.Context, q store.Querier, adminID, memberID string) error {
	target, err := findAccount(ctx, q, "id", memberID)
	switch {
	case err != nil:
		return err
	case adminID == memberID:
		return fault.New(fault.InvalidRequest, "change your own password in Settings, under Password and sessions")
	case target.linked: // they would go on signing in, and never learn that someone else has a password
		return fault.New(fault.Forbidden, "%s uses single sign-on; only the server's operator can give them a password, with `stet user reset`", target.Name)
	}
	elsewhere, err := store.One(ctx, q, nil, store.Column[bool], `SELECT EXISTS (
		SELECT workspace_id FROM memberships WHERE member_id = ? UNION SELECT workspace_id FROM deactivations WHERE member_id = ?
		EXCEPT SELECT workspace_id FROM memberships WHERE member_id = ? AND role = ?)`, memberID, memberID, adminID, Admin)
	if elsewhere {
		return fault.New(fault.Forbidden, "%s is also in a workspace of which you are no admin; ask the server's operator to run `stet user reset`", target.Name)
	}
	return err
}

// Resetting returns whose password a link sets.
func (s *Service) Resetting(ctx context.Context, key string) (Member, error) {
	found, err := findReset(ctx, s.db, key)
	return found.Member, err
}

type reset struct {
	Member
	madeBy string
}

func findReset(ctx context.Context, q store.Querier, key string) (reset, error) {
	found, err := store.One(ctx, q, errNoReset, func(r *reset) []any { return []any{&r.ID, &r.Email, &r.Name, &r.madeBy} },
		`SELECT id, email, name, made_by FROM password_resets JOIN members ON id = member_id WHERE hash = ? AND expires_at > ?`, digest(key), store.Now())
	if err != nil || found.madeBy == "" {
		return found, err
	}
	// The member may have joined another workspace since, or the admin have lost the role.
	if err = checkReset(ctx, q, found.madeBy, found.ID); fault.From(err) != nil {
		err = errNoReset
	}
	return found, err
}

// ResetPassword sets a password by a link, ends every other way into the account, and signs the member in.
func (s *Service) ResetPassword(ctx context.Context, key, password string, from Browser) (entry Entry, err error) {
	if _, err := s.Resetting(ctx, key); err != nil {
		return Entry{}, err
	}
	hash, err := hashPassword(password)
	if err != nil {
		return Entry{}, err
	}
	err = s.changeRights(ctx, func(tx *store.Tx) error {
		found, err := findReset(ctx, tx, key)
		if err != nil {
			return err
		}
		if err := cmp.Or(
			setPassword(tx, found.ID, hash),
			forget(tx, found.ID, "sessions", "tokens", "identities"),
			// An admin may have used the link, so a provider's user must know the password to be linked.
			tx.Exec(`UPDATE members SET email_proved = ? WHERE id = ?`, found.madeBy == "", found.ID),
			auditAccount(tx, found.ID, done("reset_password", "")),
		); err != nil {
			return err
		}
		entry, err = startSession(ctx, tx, found.Member, from)
		return err
	})
	return entry, err
}
