package workspace

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"strings"
	"time"

	"stet/domain/fault"
	"stet/domain/store"
)

const (
	// SessionLife is how long a sign-in lasts.
	SessionLife = 30 * 24 * time.Hour
	// secretLife is how long a session keeps one secret, if its browser goes on loading pages.
	secretLife = 24 * time.Hour
	// handover is how long the former secret still serves, for requests that were on their way.
	handover = time.Minute
	// seenGrain is how often a session's last use is noted.
	seenGrain = 10 * time.Minute
)

// ErrSignedOut refuses a browser whose session is missing, expired or revoked.
var ErrSignedOut = fault.New(fault.Unauthorized, "you are signed out; sign in again")

// ErrLeft refuses a screen that shows a workspace in which its member was deactivated.
var ErrLeft = fault.New(fault.Forbidden, "you are no longer a member of this workspace; reload the page")

// Session is one sign-in of one browser.
type Session struct {
	ID, Address, UserAgent string
	CreatedAt, SeenAt      store.Time

	memberID  string
	rotatedAt store.Time
}

const selectSessions = `SELECT id, member_id, address, user_agent, created_at, seen_at, rotated_at FROM sessions WHERE expires_at > ? `

func sessionColumns(s *Session) []any {
	return []any{&s.ID, &s.memberID, &s.Address, &s.UserAgent, &s.CreatedAt, &s.SeenAt, &s.rotatedAt}
}

func startSession(ctx context.Context, tx *store.Tx, member Member, from Browser) (Entry, error) {
	if in, err := callers(ctx, tx, member.ID); err != nil {
		return Entry{}, err
	} else if len(in) == 0 {
		return Entry{}, fault.New(fault.Forbidden, "your account was deactivated; ask an admin to reactivate it")
	}
	entry, now := Entry{Member: member, Secret: rand.Text()}, store.Now()
	if err := tx.Exec(`DELETE FROM sessions WHERE expires_at <= ? OR hash = ?`, now, digest(from.Session)); err != nil {
		return Entry{}, err
	}
	err := tx.Exec(`INSERT INTO sessions VALUES (?, ?, '', ?, ?, ?, ?, ?, ?, ?)`, store.NewID(), digest(entry.Secret), member.ID,
		from.Address, fmt.Sprintf("%.300s", strings.ToValidUTF8(from.UserAgent, "")), now, now, now, now.Add(SessionLife))
	if err != nil {
		return Entry{}, err
	}
	return entry, auditAccount(tx, member.ID, done("sign_in", from.Address))
}

// BySession returns who is signed in, as they stand in the first of their workspaces.
func (s *Service) BySession(ctx context.Context, secret string) (Caller, error) {
	now, hash := store.Now(), digest(secret)
	session, err := store.One(ctx, s.db, ErrSignedOut, sessionColumns,
		selectSessions+`AND (hash = ? OR former_hash = ? AND rotated_at > ?)`, now, hash, hash, now.Add(-handover))
	if err != nil {
		return Caller{}, err
	}
	in, err := callers(ctx, s.db, session.memberID)
	if err != nil {
		return Caller{}, err
	}
	if len(in) == 0 {
		return Caller{}, ErrSignedOut
	}
	if now > session.SeenAt.Add(seenGrain) {
		s.db.Later(func(tx *store.Tx) error {
			return tx.Exec(`UPDATE sessions SET seen_at = ? WHERE id = ?`, now, session.ID)
		})
	}
	in[0].Session = session
	return in[0], nil
}

// Again returns a signed-in member as they stand now, in the same session and workspace.
func (s *Service) Again(ctx context.Context, before Caller) (Caller, error) {
	if _, err := store.One(ctx, s.db, ErrSignedOut, sessionColumns, selectSessions+`AND id = ?`, store.Now(), before.Session.ID); err != nil {
		return Caller{}, err
	}
	now, err := s.Switch(ctx, Caller{Member: before.Member, Session: before.Session}, before.Workspace.ID)
	if err == nil && now.Workspace.ID == "" {
		return Caller{}, ErrLeft
	}
	return now, err
}

// Rotate gives the caller's session a new secret if the one that it has is old, and otherwise returns nothing.
func (s *Service) Rotate(ctx context.Context, caller Caller) (secret string, err error) {
	session, now := caller.Session, store.Now()
	if session.ID == "" || now < session.rotatedAt.Add(secretLife) {
		return "", nil
	}
	secret = rand.Text()
	var changed int64
	err = s.db.Write(ctx, func(tx *store.Tx) error {
		// Of two tabs that load at once, only one gets a secret.
		changed, err = tx.Affect(`UPDATE sessions SET former_hash = hash, hash = ?, rotated_at = ? WHERE id = ? AND rotated_at = ?`,
			digest(secret), now, session.ID, session.rotatedAt)
		return err
	})
	if err != nil || changed == 0 {
		return "", err
	}
	return secret, nil
}

// Sessions lists where the caller is signed in: here, and then the last used first.
func (s *Service) Sessions(ctx context.Context, caller Caller) ([]Session, error) {
	return store.All(ctx, s.db, sessionColumns, selectSessions+`AND member_id = ? ORDER BY id = ? DESC, seen_at DESC, id`,
		store.Now(), caller.Member.ID, caller.Session.ID)
}

// EndSession revokes one of the caller's sessions, so that a copy of its cookie is of no use.
func (s *Service) EndSession(ctx context.Context, caller Caller, id string) error {
	return s.changeRights(ctx, func(tx *store.Tx) error {
		if err := mustAffect(tx, fault.New(fault.NotFound, "that session has already ended"),
			`DELETE FROM sessions WHERE id = ? AND member_id = ?`, id, caller.Member.ID); err != nil {
			return err
		}
		return auditAccount(tx, caller.Member.ID, done("end_session", ""))
	})
}

// EndOtherSessions signs the caller out everywhere but here.
func (s *Service) EndOtherSessions(ctx context.Context, caller Caller) error {
	return s.changeRights(ctx, func(tx *store.Tx) error {
		if err := endOtherSessions(tx, caller); err != nil {
			return err
		}
		return auditAccount(tx, caller.Member.ID, done("end_other_sessions", ""))
	})
}

func endOtherSessions(tx *store.Tx, caller Caller) error {
	return tx.Exec(`DELETE FROM sessions WHERE member_id = ? AND id <> ?`, caller.Member.ID, caller.Session.ID)
}

// digest is all that is stored of a secret. It is random and long, so it needs no salt.
func digest(secret string) string {
	sum := sha256.Sum256([]byte(secret))
	return hex.EncodeToString(sum[:])
}
