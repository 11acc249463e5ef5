package workspace

import (
	"context"
	"crypto/rand"

	"stet/domain/fault"
	"stet/domain/store"
)

// Share is a public link to a page. It shows no restricted page, so it rests while its own page is one.
type Share struct {
	Key          string // the secret in its address
	PageID       string
	Title        string
	WithChildren bool
	MadeBy       string
	CreatedAt    store.Time

	workspace Workspace
}

var errNoShare = fault.New(fault.NotFound, "this link does not lead to a page; it may have been revoked, so ask whoever sent it for a new one")

const selectShares = `
	SELECT key, shares.page_id, title, with_children, members.name, shares.created_at, workspaces.id, workspaces.name
	FROM shares JOIN pages ON pages.id = shares.page_id JOIN members ON members.id = shares.member_id JOIN workspaces ON workspaces.id = pages.workspace_id
	WHERE trashed_with = '' AND`

func shareColumns(s *Share) []any {
	return []any{&s.Key, &s.PageID, &s.Title, &s.WithChildren, &s.MadeBy, &s.CreatedAt, &s.workspace.ID, &s.workspace.Name}
}

// Publish gives a page a public link, or changes how far the one that it has reaches.
func (s *Service) Publish(ctx context.Context, caller Caller, pageID string, withChildren bool) error {
	return s.changeAccess(ctx, caller, pageID, "share_publicly", func(tx *store.Tx, page Page) error {
		if page.Restriction != Unrestricted {
			return fault.New(fault.InvalidRequest, "a restricted page cannot have a public link; lift the restriction first")
		}
		return tx.Exec(`INSERT INTO shares VALUES (?, ?, ?, ?, ?) ON CONFLICT (page_id) DO UPDATE SET with_children = excluded.with_children`,
			pageID, rand.Text(), withChildren, caller.Member.ID, store.Now())
	})
}

// Unpublish revokes a page's public link for good. A later one has another address.
func (s *Service) Unpublish(ctx context.Context, caller Caller, pageID string) error {
	return s.changeAccess(ctx, caller, pageID, "revoke_share", func(tx *store.Tx, _ Page) error {
		return tx.Exec(`DELETE FROM shares WHERE page_id = ?`, pageID)
	})
}

// Shares lists the workspace's public links that open, the newest first.
func (s *Service) Shares(ctx context.Context, caller Caller) ([]Share, error) {
	if err := caller.CheckManage(); err != nil {
		return nil, err
	}
	return store.All(ctx, s.db, shareColumns, selectShares+Unhidden("pages.id")+`AND workspaces.id = ? ORDER BY shares.created_at DESC, key`, "", caller.Workspace.ID)
}

// SharesOf returns the public link of a page and those above that reach it, whether or not a restriction holds them off.
func (s *Service) SharesOf(ctx context.Context, page Page) ([]Share, error) {
	return store.All(ctx, s.db, shareColumns, selectShares+reaching+`ORDER BY shares.created_at`, page.ID, page.ID)
}

// linksShowing is SharesOf without those that a restriction holds off.
func (s *Service) linksShowing(ctx context.Context, pageID string) ([]Share, error) {
	return store.All(ctx, s.db, shareColumns, selectShares+reaching+`AND NOT EXISTS (SELECT 1 FROM guards WHERE guards.page_id = ?)`, pageID, pageID, pageID)
}

const reaching = ` shares.page_id IN (` + selfAndAbove + `) AND (with_children = 1 OR shares.page_id = ?) `
