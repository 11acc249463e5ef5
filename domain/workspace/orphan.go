package workspace

import (
	"context"

	"stet/domain/fault"
	"stet/domain/store"
)

// Orphan is a restricted page that no editor or admin can see any more, so that nobody can change who does.
// Its title stays hidden until it is taken back.
type Orphan struct {
	PageID    string
	CreatedAt store.Time
	Pages     int      // with those under it
	Named     []string // the members and groups that it lets in
}

// unattended is the SQL condition that no editor or admin can see a page.
func unattended(column string) string {
	return ` NOT EXISTS (SELECT 1 FROM memberships WHERE memberships.workspace_id = pages.workspace_id AND role IN ('admin', 'editor') AND` +
		unhiddenFrom("= "+column, "memberships.member_id") + `) `
}

// Of orphans within one another, only the outermost counts: taking it back may bring the others to light.
var orphans = ` FROM guards own CROSS JOIN pages WHERE own.page_id = own.guard_id AND pages.id = own.page_id AND pages.workspace_id = ?
	AND pages.trashed_with IN ('', pages.id) AND` + unattended("pages.id") + `AND NOT` + unattended("pages.parent_id")

// Orphans lists the workspace's orphaned pages, the oldest first.
func (s *Service) Orphans(ctx context.Context, caller Caller) ([]Orphan, error) {
	if err := caller.CheckManage(); err != nil {
		return nil, err
	}
	all, err := store.All(ctx, s.db, func(o *Orphan) []any { return []any{&o.PageID, &o.CreatedAt, &o.Pages} }, `
		SELECT pages.id, pages.created_at, (SELECT COUNT(*) FROM guards below JOIN pages kept ON kept.id = below.page_id
			WHERE below.guard_id = pages.id AND kept.trashed_with = pages.trashed_with)`+orphans+`ORDER BY pages.created_at, pages.id`, caller.Workspace.ID)
	for i := 0; i < len(all) && err == nil; i++ {
		all[i].Named, err = store.All(ctx, s.db, store.Column[string], `
			SELECT COALESCE(members.name, member_groups.name) FROM grants LEFT JOIN members ON members.id = grantee_id
			LEFT JOIN member_groups ON member_groups.id = grantee_id WHERE page_id = ? ORDER BY 1`, all[i].PageID)
	}
	return all, err
}

// TakeBack lets an admin in to an orphaned page, which stays restricted. If they cannot see its parent, it moves to the top.
// One in the trash is restored.
func (s *Service) TakeBack(ctx context.Context, caller Caller, pageID string) error {
	if err := caller.CheckManage(); err != nil {
		return err
	}
	return s.db.Write(ctx, func(tx *store.Tx) error {
		page, err := store.One(ctx, tx, fault.New(fault.NotFound, "there is no such orphaned page; ask one of its editors to let you in"),
			func(p *Page) []any { return []any{&p.ID, &p.ParentID, &p.Title} }, `SELECT pages.id, pages.parent_id, pages.title`+orphans+`AND pages.id = ?`, caller.Workspace.ID, pageID)
		if err != nil {
			return err
		}
		if _, hidden := findPage(ctx, tx, caller, page.ParentID); page.ParentID == "" || hidden == nil {
			err = tx.Exec(`INSERT INTO grants VALUES (?, ?) ON CONFLICT DO NOTHING`, pageID, caller.Member.ID)
		} else if err = hidden; fault.Is(err, fault.NotFound) {
			page.Restriction = RestrictedHere
			err = moveToTop(ctx, tx, caller, page)
		}
		if err == nil {
			err = PageChange{Action: Restore, PageID: pageID}.Apply(ctx, tx, caller)
		}
		if err != nil {
			return err
		}
		tx.Recheck()
		return Audit(tx, caller, Deed{Operation: "take_back_page", PageID: pageID, Outcome: "done"})
	})
}

// moveToTop takes a page from under its parent, and leaves it as restricted as it was.
func moveToTop(ctx context.Context, tx *store.Tx, caller Caller, page Page) error {
	if err := keepRestriction(ctx, tx, caller, page.ID, page); err != nil {
		return err
	}
	tx.Recheck()
	tx.Announce(store.News{PageID: page.ID})
	return place(ctx, tx, caller, page, "", "")
}

// spareHidden takes the pages that are hidden from the caller from under one that is to be deleted for good.
// They stay in the trash, as restricted as they were, for their own readers to restore.
func spareHidden(ctx context.Context, tx *store.Tx, caller Caller, pageID string) error {
	hidden, err := store.All(ctx, tx, func(p *Page) []any { return []any{&p.ID, &p.ParentID, &p.Title} }, withSubtree+`
		SELECT id, parent_id, title FROM subtree JOIN pages USING (id) WHERE NOT`+Unhidden("pages.id")+`AND`+Unhidden("pages.parent_id"),
		pageID, caller.Workspace.ID, caller.Member.ID, caller.Member.ID)
	for _, page := range hidden {
		if err := tx.Exec(withSubtree+`UPDATE pages SET trashed_with = ?
			WHERE id IN (SELECT id FROM subtree) AND trashed_with = (SELECT trashed_with FROM pages WHERE id = ?)`,
			page.ID, caller.Workspace.ID, page.ID, page.ID); err != nil {
			return err
		}
		if err := moveWithReaders(ctx, tx, caller.Workspace, page); err != nil {
			return err
		}
	}
	return err
}

// moveWithReaders is moveToTop for a page whose readers have no say in it. It names those whom it would
// otherwise lose, as they came in through one group here and another above.
func moveWithReaders(ctx context.Context, tx *store.Tx, in Workspace, page Page) error {
	nobody := Caller{Workspace: in}
	before, err := readerIDs(ctx, tx, nobody, page.ID)
	if page.Restriction = RestrictedHere; err == nil {
		err = moveToTop(ctx, tx, nobody, page)
	}
	if err != nil {
		return err
	}
	after, err := readerIDs(ctx, tx, nobody, page.ID)
	for id := range before {
		if err == nil && !after[id] {
			err = tx.Exec(`INSERT INTO grants VALUES (?, ?)`, page.ID, id)
		}
	}
	return err
}
