package workspace

import (
	"context"
	"slices"
	"time"

	"stet/domain/store"
)

// naming is a stretch of time in which a page had one title and one parent.
type naming struct {
	pageID, name, parentID string
	byRename               bool
	takenAt, leftAt        store.Time
}

// A title that a rename gave and that lasted less than this was most likely half typed.
const fleeting = 10 * time.Second

// answers reports whether a link that was written at a moment may mean this page: it had the name then, or got it later.
func (n naming) answers(writtenAt store.Time) bool {
	return n.leftAt == 0 || n.leftAt >= writtenAt && (!n.wasFleeting() || n.takenAt <= writtenAt)
}

func (n naming) wasFleeting() bool {
	return n.byRename && n.leftAt != 0 && n.leftAt < n.takenAt.Add(fleeting)
}

// recordName notes a page's title and parent as they are from now on.
func recordName(tx *store.Tx, caller Caller, pageID, title, parentID string, action Action) error {
	now := store.Now()
	if action != Create {
		if err := tx.Exec(`UPDATE page_names SET left_at = ? WHERE page_id = ? AND left_at = 0`, now, pageID); err != nil {
			return err
		}
	}
	return tx.Exec(`INSERT INTO page_names (page_id, workspace_id, name, parent_id, by_rename, taken_at, left_at) VALUES (?, ?, ?, ?, ?, ?, 0)`,
		pageID, caller.Workspace.ID, folded(title), parentID, action == Rename, now)
}

// namings returns, for each of some folded names, the pages that have had it, the earliest first.
func (s *Service) namings(ctx context.Context, caller Caller, names []string) (map[string][]naming, error) {
	all, err := store.All(ctx, s.db, func(n *naming) []any {
		return []any{&n.pageID, &n.name, &n.parentID, &n.byRename, &n.takenAt, &n.leftAt}
	}, `SELECT page_id, name, parent_id, by_rename, taken_at, left_at FROM page_names
		WHERE workspace_id = ? AND name IN (SELECT value FROM json_each(?)) ORDER BY id`, caller.Workspace.ID, store.JSON(names))
	byName := map[string][]naming{}
	for _, n := range all {
		byName[n.name] = append(byName[n.name], n)
	}
	return byName, err
}

// NamesOf returns every title that a page has had, folded as NamesIn folds them.
func (s *Service) NamesOf(ctx context.Context, page Page) ([]string, error) {
	return store.All(ctx, s.db, store.Column[string], `SELECT DISTINCT name FROM page_names WHERE page_id = ? AND name <> ''`, page.ID)
}

// maxKey is more bytes than a title has, and as many as an index of PostgreSQL takes.
const maxKey = 2600

// RecordLinks notes when a page was first seen to link by these titles. The page may have gone since.
func RecordLinks(tx *store.Tx, pageID string, targets []string, at store.Time) error {
	targets = slices.DeleteFunc(targets, func(target string) bool { return len(target) > maxKey })
	return tx.Exec(`
		INSERT INTO named_links SELECT pages.id, value, ? FROM pages CROSS JOIN json_each(?) WHERE pages.id = ? ON CONFLICT DO NOTHING`,
		at, store.JSON(targets), pageID)
}

// linksWritten returns when a page first linked by each of its titles.
func (s *Service) linksWritten(ctx context.Context, caller Caller, pageID string) (map[string]store.Time, error) {
	type link struct {
		target string
		at     store.Time
	}
	links, err := store.All(ctx, s.db, func(l *link) []any { return []any{&l.target, &l.at} },
		`SELECT target, written_at FROM named_links JOIN pages ON pages.id = page_id WHERE page_id = ? AND workspace_id = ? AND`+Unhidden("pages.id"),
		pageID, caller.Workspace.ID, caller.Member.ID)
	written := make(map[string]store.Time, len(links))
	for _, l := range links {
		written[l.target] = l.at
	}
	return written, err
}
