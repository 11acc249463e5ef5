package workspace

import (
	"context"
	"slices"

	"stet/domain/fault"
	"stet/domain/store"
)

// Limits of the tree.
const (
	MaxTitle     = 500
	MaxPageDepth = 64
)

// Action is what a PageChange does.
type Action string

// The actions.
const (
	Create  Action = "create"
	Rename  Action = "rename"
	Move    Action = "move"
	Delete  Action = "delete"
	Restore Action = "restore"
)

// PageChange is a whole-page operation as data, so that it can wait for review and be undone.
type PageChange struct {
	Action   Action `json:"action"`
	PageID   string `json:"document_id"`
	Title    string `json:"title"`
	ParentID string `json:"parent_id"`

	// Of a new page. A private one is restricted to whoever makes it.
	Icon       string `json:"icon,omitempty"`
	IsTemplate bool   `json:"is_template,omitzero"`
	Private    bool   `json:"private,omitzero"`

	// BeforeID is the sibling that a new or moved page is put before. Without one, or if that has left, it goes last.
	BeforeID string `json:"before_id,omitempty"`

	// CopyOf is the page that a new one copies. The copy is as restricted as that is.
	CopyOf string `json:"copy_of,omitempty"`
	// Exposure is what a move was known to lay open when a person was shown it.
	Exposure `json:",embed"`

	// What the page had when the change was made. It conflicts if that no longer holds.
	OldTitle    string `json:"old_title,omitempty"`
	OldParentID string `json:"old_parent_id,omitempty"`
	OldBeforeID string `json:"old_before_id,omitempty"` // only says where an undo puts it
}

// Inverse is the change that takes this one back.
func (c PageChange) Inverse() PageChange {
	switch c.Action {
	case Create, Restore:
		c.Action = Delete
	case Delete:
		c.Action = Restore
	case Rename:
		c.Title, c.OldTitle = c.OldTitle, c.Title
	case Move:
		c.ParentID, c.OldParentID = c.OldParentID, c.ParentID
		c.BeforeID, c.OldBeforeID = c.OldBeforeID, c.BeforeID
	}
	return c
}

// Title checks a page's title and sets it on one line.
func Title(title string) (string, error) { return line("the title", title, MaxTitle) }

// Apply makes the change. If it refuses, it has written nothing.
func (c PageChange) Apply(ctx context.Context, tx *store.Tx, caller Caller) error {
	if err := caller.CheckEdit(); err != nil {
		return err
	}
	page, err := c.Check(ctx, tx, caller)
	if err != nil {
		return err
	}
	tx.Announce(store.News{PageID: c.PageID})
	switch c.Action {
	case Create:
		return c.create(ctx, tx, caller, page)
	case Rename:
		if err := tx.Exec(`UPDATE pages SET title = ? WHERE id = ?`, c.Title, c.PageID); err != nil || folded(c.Title) == folded(page.Title) {
			return err
		}
		return recordName(tx, caller, c.PageID, c.Title, page.ParentID, Rename)
	case Move:
		tx.Recheck()
		return place(ctx, tx, caller, page, c.ParentID, c.BeforeID)
	case Delete:
		tx.Recheck()
		return tx.Exec(withSubtree+`UPDATE pages SET trashed_with = ?, trashed_at = ? WHERE trashed_with = '' AND id IN (SELECT id FROM subtree)`,
			c.PageID, caller.Workspace.ID, c.PageID, store.Now())
	}
	return restore(ctx, tx, caller, page)
}

func (c PageChange) create(ctx context.Context, tx *store.Tx, caller Caller, original Page) error {
	position, err := makeRoom(ctx, tx, caller, c.ParentID, c.BeforeID)
	if err == nil {
		err = tx.Exec(`INSERT INTO pages (id, workspace_id, parent_id, title, icon, is_template, created_at, position) VALUES (?, ?, ?, ?, ?, ?, ?, ?)`,
			c.PageID, caller.Workspace.ID, c.ParentID, c.Title, c.Icon, c.IsTemplate, store.Now(), position)
	}
	if err == nil {
		err = recordName(tx, caller, c.PageID, c.Title, c.ParentID, Create)
	}
	if err != nil {
		return err
	}
	if err := c.restrictCopy(ctx, tx, caller, original); err != nil || !c.Private {
		return err
	}
	return restrict(tx, caller, c.PageID, nil)
}

// withSubtree names the order of its join, as SQLite would otherwise read the whole workspace for each page.
const withSubtree = `
	WITH RECURSIVE subtree (id, depth) AS (
		SELECT CAST(? AS TEXT), 1
		UNION ALL SELECT pages.id, depth + 1 FROM subtree CROSS JOIN pages WHERE parent_id = subtree.id AND workspace_id = ?) `

// Check refuses a change that does not fit the tree as it is. It returns the page, or the one that a new page copies.
func (c PageChange) Check(ctx context.Context, q store.Querier, caller Caller) (page Page, err error) {
	switch c.Action {
	case Create:
		if c.CopyOf != "" {
			if page, err = findEvenTrashed(ctx, q, caller, c.CopyOf); err != nil {
				return page, err
			}
		}
		return page, c.checkParent(ctx, q, caller)
	case Delete, Restore:
		return findEvenTrashed(ctx, q, caller, c.PageID)
	}
	if page, err = findPage(ctx, q, caller, c.PageID); err != nil {
		return page, err
	}
	switch {
	case c.Action == Rename && page.Title != c.OldTitle && page.Title != c.Title:
		return page, fault.New(fault.StaleVersion, "the page was renamed to %q in the meantime", page.Name())
	case c.Action == Move && page.ParentID != c.OldParentID && page.ParentID != c.ParentID:
		return page, fault.New(fault.StaleVersion, "the page %q was moved in the meantime", page.Name())
	case c.Action == Move:
		if err := c.checkParent(ctx, q, caller); err != nil {
			return page, err
		}
		return page, c.checkExposure(ctx, q, caller, page)
	}
	return page, nil
}

func (c PageChange) checkParent(ctx context.Context, q store.Querier, caller Caller) error {
	if c.ParentID == "" {
		return nil
	}
	parent, err := findPage(ctx, q, caller, c.ParentID)
	if err != nil {
		return fault.Within(err, "parent_id")
	}
	above, err := ancestors(ctx, q, caller, parent)
	if err != nil {
		return err
	}
	if slices.ContainsFunc(append(above, parent), func(p Page) bool { return p.ID == c.PageID }) {
		return fault.New(fault.InvalidRequest, "a page cannot be moved into itself; choose another parent")
	}
	height := 1
	if c.Action != Create {
		height, err = store.One(ctx, q, nil, store.Column[int], withSubtree+`SELECT MAX(depth) FROM subtree`, c.PageID, caller.Workspace.ID)
	}
	if err == nil && len(above)+1+height > MaxPageDepth {
		return fault.New(fault.TooLarge, "pages nest at most %d deep; choose a higher parent", MaxPageDepth)
	}
	return err
}

// Subtree returns the ids of a page and of all pages below it that the caller may see and that are not in the trash.
func Subtree(ctx context.Context, q store.Querier, caller Caller, id string) ([]string, error) {
	return store.All(ctx, q, store.Column[string],
		withSubtree+`SELECT id FROM subtree JOIN pages USING (id) WHERE trashed_with = '' AND workspace_id = ? AND`+Unhidden("pages.id")+`ORDER BY depth, position`,
		id, caller.Workspace.ID, caller.Workspace.ID, caller.Member.ID)
}
