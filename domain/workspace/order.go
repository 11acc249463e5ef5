package workspace

import (
	"cmp"
	"context"

	"stet/domain/fault"
	"stet/domain/store"
)

// NextSibling returns the id of the page that follows one, or nothing if it is the last.
func (s *Service) NextSibling(ctx context.Context, caller Caller, page Page) (string, error) {
	next, err := selectPages(ctx, s.db, caller, `AND parent_id = ? AND trashed_with = '' AND position > ? ORDER BY position, id LIMIT 1`,
		page.ParentID, page.Position)
	if len(next) == 0 {
		return "", err
	}
	return next[0].ID, err
}

// makeRoom frees the position before a sibling and returns it. If there is no such sibling, or no longer, it is the last.
// Positions are above 0, and no two siblings share one.
func makeRoom(ctx context.Context, tx *store.Tx, caller Caller, parentID, beforeID string) (position int64, err error) {
	if beforeID != "" {
		position, err = store.One(ctx, tx, nil, store.Column[int64], `SELECT position FROM pages WHERE id = ? AND workspace_id = ? AND parent_id = ?`,
			beforeID, caller.Workspace.ID, parentID)
	}
	switch {
	case err != nil:
		return 0, err
	case position == 0:
		return store.One(ctx, tx, nil, store.Column[int64],
			`SELECT COALESCE((SELECT position FROM pages WHERE workspace_id = ? AND parent_id = ? ORDER BY position DESC LIMIT 1), 0) + 1`, caller.Workspace.ID, parentID)
	}
	return position, tx.Exec(`UPDATE pages SET position = position + 1 WHERE workspace_id = ? AND parent_id = ? AND position >= ?`,
		caller.Workspace.ID, parentID, position)
}

// place puts a page that exists under a parent.
func place(ctx context.Context, tx *store.Tx, caller Caller, page Page, parentID, beforeID string) error {
	position, err := makeRoom(ctx, tx, caller, parentID, beforeID)
	if err == nil {
		err = tx.Exec(`UPDATE pages SET parent_id = ?, position = ? WHERE id = ?`, parentID, position, page.ID)
	}
	if err != nil || parentID == page.ParentID {
		return err
	}
	return recordName(tx, caller, page.ID, page.Title, parentID, Move)
}

// Place says where in the tree a page is to go. With nothing given, it is the end of the top.
type Place struct {
	ParentID string `json:"parent_id,omitempty" jsonschema:"The page to put it under, last. With no place given, the top of the tree."`
	BeforeID string `json:"before_id,omitempty" jsonschema:"The page to put it before."`
	AfterID  string `json:"after_id,omitempty" jsonschema:"The page to put it after."`
}

// Locate returns a place as a PageChange holds it.
func (s *Service) Locate(ctx context.Context, caller Caller, p Place) (parentID, beforeID string, err error) {
	if p.BeforeID+p.AfterID == "" {
		return p.ParentID, "", nil
	}
	sibling, err := s.Page(ctx, caller, cmp.Or(p.BeforeID, p.AfterID))
	switch {
	case err != nil:
	case p.BeforeID != "" && p.AfterID != "" || p.ParentID != "" && p.ParentID != sibling.ParentID:
		err = fault.New(fault.InvalidRequest, "give only one of parent_id, before_id and after_id")
	case p.AfterID != "":
		p.BeforeID, err = s.NextSibling(ctx, caller, sibling)
	}
	return sibling.ParentID, p.BeforeID, err
}

// ExposureAt says how putting a page at a place would let more people see it.
func (s *Service) ExposureAt(ctx context.Context, caller Caller, page Page, p Place) (_ Exposure, err error) {
	move := PageChange{Action: Move, PageID: page.ID}
	if move.ParentID, _, err = s.Locate(ctx, caller, p); err == nil {
		err = move.NoteExposure(ctx, s.db, caller)
	}
	return move.Exposure, err
}

// ParentsFor is FindPages for where a page could go: not where it is, nor into itself.
func (s *Service) ParentsFor(ctx context.Context, caller Caller, page Page, query string) ([]FoundPage, error) {
	ids, err := Subtree(ctx, s.db, caller, page.ID)
	if err != nil {
		return nil, err
	}
	return s.findPages(ctx, caller, query, append(ids, page.ParentID))
}
