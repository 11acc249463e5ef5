package workspace

import (
	"context"

	"stet/domain/store"
)

// SetTemplate offers a page as a start for new ones, or stops offering it. It stays a page like any other.
func (s *Service) SetTemplate(ctx context.Context, caller Caller, pageID string, offered bool) error {
	return s.setColumn(ctx, caller, pageID, "set_template", "is_template", offered)
}

// Templates lists the pages that are offered, by title.
func (s *Service) Templates(ctx context.Context, caller Caller) ([]Page, error) {
	return selectPages(ctx, s.db, caller, `AND is_template = 1 AND trashed_with = '' ORDER BY title LIMIT ?`, DefaultListing)
}

// Replace removes a page in which nothing was ever written, and gives its place to a sibling.
// A page that has anything to lose is left as it is.
func (s *Service) Replace(ctx context.Context, caller Caller, blankID, withID string) error {
	if err := caller.CheckDecide(); err != nil {
		return err
	}
	return s.db.Write(ctx, func(tx *store.Tx) error {
		blank, err := findPage(ctx, tx, caller, blankID)
		if err != nil {
			return err
		}
		with, err := findPage(ctx, tx, caller, withID)
		if err != nil || !blank.IsBare() || with.ParentID != blank.ParentID {
			return err
		}
		used, err := store.One(ctx, tx, nil, store.Column[bool], `
			SELECT EXISTS (SELECT 1 FROM commits WHERE page_id = ? AND version > 1) OR EXISTS (SELECT 1 FROM changes WHERE page_id = ?)
				OR EXISTS (SELECT 1 FROM threads WHERE page_id = ?) OR EXISTS (SELECT 1 FROM shares WHERE page_id = ?)
				OR EXISTS (SELECT 1 FROM pages WHERE workspace_id = ? AND parent_id = ?)`, blankID, blankID, blankID, blankID, caller.Workspace.ID, blankID)
		if err != nil || used {
			return err
		}
		if err := place(ctx, tx, caller, with, blank.ParentID, blankID); err != nil {
			return err
		}
		return erase(tx, []string{blankID})
	})
}

// IsBare reports whether a page has been given nothing, its content aside.
func (p Page) IsBare() bool {
	return p.Title == "" && p.Icon == "" && !p.HasChildren && !p.IsTemplate && p.Restriction != RestrictedHere
}
