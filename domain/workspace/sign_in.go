package workspace

import (
	"context"

	"stet/domain/fault"
	"stet/domain/store"
)

// Browser is where someone signs in from.
type Browser struct {
	Address   string
	Network   string // the addresses that count as one sender
	UserAgent string
	Session   string // the secret of the session that it has, which a sign-in ends
	// KnownTo is the email that last signed in here, and ID tells that member's browsers apart.
	KnownTo, ID string
}

// Entry is a sign-in that succeeded.
type Entry struct {
	Member      Member
	Secret      string // of the new session
	WorkspaceID string // the one that was joined, if any
}

var errWrongPassword = fault.New(fault.Unauthorized, "the email or password is wrong")

// SignIn checks a password and starts a session. vouched, if not nil, is an identity
// that waited for this password, and is linked to the account if it has the same email.
func (s *Service) SignIn(ctx context.Context, email, password string, from Browser, vouched *Identity) (entry Entry, err error) {
	found, err := s.checkPassword(ctx, email, password, from)
	if err != nil {
		return Entry{}, err
	}
	err = s.db.Write(ctx, func(tx *store.Tx) error {
		if err := found.checkUnchanged(ctx, tx); err != nil {
			return err
		}
		if vouched != nil && normalEmail(vouched.Email) == found.Email {
			if err := link(tx, found.Member, *vouched); err != nil {
				return err
			}
		}
		entry, err = startSession(ctx, tx, found.Member, from)
		return err
	})
	return entry, err
}

func (s *Service) checkPassword(ctx context.Context, email, password string, from Browser) (account, error) {
	right, err := s.guesses.take(normalEmail(email), from)
	if err != nil {
		return account{}, err
	}
	found, err := findAccount(ctx, s.db, "email", normalEmail(email))
	if err != nil {
		return account{}, err
	}
	matches, err := passwordMatches(password, found.passwordHash)
	if err != nil {
		return account{}, err
	}
	if !matches {
		s.db.Later(func(tx *store.Tx) error {
			return auditAccount(tx, found.ID, Deed{Operation: "sign_in", Detail: from.Address, Outcome: string(fault.Unauthorized)})
		})
		return account{}, errWrongPassword
	}
	right()
	return found, nil
}

// checkUnchanged refuses a password that was replaced while it was being checked.
func (a account) checkUnchanged(ctx context.Context, tx *store.Tx) error {
	now, err := findAccount(ctx, tx, "id", a.ID)
	if err == nil && now.passwordHash != a.passwordHash {
		return errWrongPassword
	}
	return err
}
