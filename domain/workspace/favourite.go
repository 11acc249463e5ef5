package workspace

import (
	"context"

	"stet/domain/fault"
	"stet/domain/store"
)

// MaxFavourites is how many pages a member can keep at hand in one workspace.
const MaxFavourites = 100

// Favourites lists the caller's favourite pages, in the order that they were added.
func (s *Service) Favourites(ctx context.Context, caller Caller) ([]Page, error) {
	ids, err := store.All(ctx, s.db, store.Column[string], `SELECT page_id FROM favourites WHERE member_id = ? ORDER BY created_at, page_id`, caller.Member.ID)
	if err != nil {
		return nil, err
	}
	return s.FirstReadable(ctx, caller, ids, len(ids))
}

// IsFavourite reports whether a page is among the caller's favourites.
func (s *Service) IsFavourite(ctx context.Context, caller Caller, page Page) (bool, error) {
	return store.One(ctx, s.db, nil, store.Column[bool], `SELECT TRUE FROM favourites WHERE member_id = ? AND page_id = ?`, caller.Member.ID, page.ID)
}

// SetFavourite adds a page to the caller's favourites, or takes it out.
func (s *Service) SetFavourite(ctx context.Context, caller Caller, pageID string, favourite bool) error {
	kept, err := s.Favourites(ctx, caller)
	if err != nil {
		return err
	}
	return s.db.Write(ctx, func(tx *store.Tx) error {
		switch _, err := findPage(ctx, tx, caller, pageID); {
		case err != nil:
			return err
		case !favourite:
			return tx.Exec(`DELETE FROM favourites WHERE member_id = ? AND page_id = ?`, caller.Member.ID, pageID)
		case len(kept) >= MaxFavourites:
			return fault.New(fault.TooLarge, "you can have at most %d favourites; remove one first", MaxFavourites)
		}
		return tx.Exec(`INSERT INTO favourites VALUES (?, ?, ?) ON CONFLICT DO NOTHING`, caller.Member.ID, pageID, store.Now())
	})
}
