package workspace

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"time"

	"stet/domain/fault"
	"stet/domain/store"
)

// SessionLife is how long a sign-in lasts.
const SessionLife = 30 * 24 * time.Hour

// ErrSignedOut refuses a browser whose session is missing, expired or revoked.
var ErrSignedOut = fault.New(fault.Unauthorized, "you are signed out; sign in again")

// SignIn checks a password and returns the secret of a new session.
func (s *Service) SignIn(ctx context.Context, email, password string) (string, error) {
	if err := s.guesses.take(normalEmail(email)); err != nil {
		return "", err
	}
	type account struct{ id, hash string }
	found, err := store.One(ctx, s.db, nil, func(a *account) []any { return []any{&a.id, &a.hash} },
		`SELECT id, password_hash FROM members WHERE email = ?`, normalEmail(email))
	if err != nil {
		return "", err
	}
	matches, err := passwordMatches(password, found.hash)
	if err != nil {
		return "", err
	}
	if !matches {
		return "", fault.New(fault.Unauthorized, "the email or password is wrong")
	}
	s.guesses.forget(normalEmail(email))
	return s.StartSession(ctx, found.id)
}

// StartSession signs in a member who has been identified.
func (s *Service) StartSession(ctx context.Context, memberID string) (string, error) {
	secret, now := rand.Text(), store.Now()
	return secret, s.db.Write(ctx, func(tx *store.Tx) error {
		if err := tx.Exec(`DELETE FROM sessions WHERE expires_at <= ?`, now); err != nil {
			return err
		}
		return tx.Exec(`INSERT INTO sessions VALUES (?, ?, ?, ?)`, digest(secret), memberID, now, now.Add(SessionLife))
	})
}

// EndSession revokes a session, so that a copy of its cookie is of no use.
func (s *Service) EndSession(ctx context.Context, secret string) error {
	return s.db.Write(ctx, func(tx *store.Tx) error {
		tx.Recheck()
		return tx.Exec(`DELETE FROM sessions WHERE hash = ?`, digest(secret))
	})
}

// BySession returns who is signed in.
func (s *Service) BySession(ctx context.Context, secret string) (Caller, error) {
	memberID, err := store.One(ctx, s.db, ErrSignedOut, store.Column[string],
		`SELECT member_id FROM sessions WHERE hash = ? AND expires_at > ?`, digest(secret), store.Now())
	if err != nil {
		return Caller{}, err
	}
	callers, err := s.callers(ctx, memberID)
	if err != nil {
		return Caller{}, err
	}
	if len(callers) == 0 {
		return Caller{}, ErrSignedOut
	}
	return callers[0], nil
}

// digest is all that is stored of a secret. It is random and long, so it needs no salt.
func digest(secret string) string {
	sum := sha256.Sum256([]byte(secret))
	return hex.EncodeToString(sum[:])
}
