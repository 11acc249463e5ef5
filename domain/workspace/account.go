package workspace

import (
	"context"

	"stet/domain/store"
)

// RenameMember changes the caller's own name.
func (s *Service) RenameMember(ctx context.Context, caller Caller, name string) error {
	name, err := requiredLine("the name", name)
	if err != nil {
		return err
	}
	return s.db.Write(ctx, func(tx *store.Tx) error {
		return tx.Exec(`UPDATE members SET name = ? WHERE id = ?`, name, caller.Member.ID)
	})
}
