package workspace

import (
	"cmp"
	"context"

	"stet/domain/fault"
	"stet/domain/store"
)

// JoinAsNew uses an invitation for someone who has no account, and signs them in.
func (s *Service) JoinAsNew(ctx context.Context, key string, joiner Joiner, from Browser) (Entry, error) {
	// Looking first spares the cost of a hash for a link that is void.
	if _, err := s.Invitation(ctx, key); err != nil {
		return Entry{}, err
	}
	made, err := joiner.account()
	if err != nil {
		return Entry{}, err
	}
	return s.joinAndSignIn(ctx, key, made.Member, from, made.insert)
}

// JoinWithPassword uses an invitation for someone who has an account, and signs them in.
func (s *Service) JoinWithPassword(ctx context.Context, key, email, password string, from Browser) (Entry, error) {
	found, err := s.checkPassword(ctx, email, password, from)
	if err != nil {
		return Entry{}, err
	}
	return s.joinAndSignIn(ctx, key, found.Member, from, func(tx *store.Tx) error { return found.checkUnchanged(ctx, tx) })
}

func (s *Service) joinAndSignIn(ctx context.Context, key string, member Member, from Browser, first func(*store.Tx) error) (entry Entry, err error) {
	err = s.db.Write(ctx, func(tx *store.Tx) error {
		if err := first(tx); err != nil {
			return err
		}
		joined, err := useInvitation(ctx, tx, key, member)
		if err != nil {
			return err
		}
		entry, err = startSession(ctx, tx, member, from)
		entry.WorkspaceID = joined.ID
		return err
	})
	return entry, err
}

// Join uses an invitation for someone who is signed in.
func (s *Service) Join(ctx context.Context, key string, member Member) (joined Workspace, err error) {
	err = s.db.Write(ctx, func(tx *store.Tx) error {
		joined, err = useInvitation(ctx, tx, key, member)
		return err
	})
	return joined, err
}

func useInvitation(ctx context.Context, tx *store.Tx, key string, member Member) (Workspace, error) {
	i, err := findInvitation(ctx, tx, key)
	if err != nil {
		return Workspace{}, err
	}
	if i.Email != "" && i.Email != member.Email {
		return Workspace{}, fault.New(fault.Forbidden, "this invitation is for %s, not %s", i.Email, member.Email)
	}
	who := Caller{Member: member, Workspace: i.Workspace, Role: i.Role}
	return i.Workspace, cmp.Or(
		seat(ctx, tx, who),
		tx.Exec(`DELETE FROM invitations WHERE id = ?`, i.ID),
		Audit(tx, who, done("join", member.Email+": "+string(i.Role))),
	)
}
