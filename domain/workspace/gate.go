package workspace

import (
	"context"

	"stet/domain/store"
)

// Unhidden is the SQL condition that no restriction hides a page, given the column with its id.
// It takes one argument, the member's id, and checks neither the workspace nor the trash.
func Unhidden(column string) string { return unhiddenFrom(column, "?") }

func unhiddenFrom(page, member string) string {
	return ` NOT EXISTS (SELECT 1 FROM guards WHERE guards.page_id = ` + page + ` AND NOT EXISTS (
		SELECT 1 FROM grants WHERE grants.page_id = guards.guard_id AND grants.grantee_id IN (
			SELECT grantees.id FROM grantees WHERE grantees.member_id = ` + member + `))) `
}

var visiblePages = `
	SELECT id, parent_id, title, position, created_at, trashed_at,
		COALESCE((SELECT MAX(CASE WHEN guard_id = pages.id THEN 2 ELSE 1 END) FROM guards WHERE guards.page_id = pages.id), 0),
		EXISTS (SELECT 1 FROM pages child WHERE child.workspace_id = pages.workspace_id AND child.parent_id = pages.id
			AND child.trashed_with = '' AND` + Unhidden("child.id") + `)
	FROM pages WHERE workspace_id = ? AND` + Unhidden("pages.id")

func pageColumns(p *Page) []any {
	return []any{&p.ID, &p.ParentID, &p.Title, &p.Position, &p.CreatedAt, &p.TrashedAt, &p.Restriction, &p.HasChildren}
}

// selectPages is the one gate: it returns pages that the caller may see, narrowed by a rest that begins with AND.
func selectPages(ctx context.Context, q store.Querier, caller Caller, rest string, args ...any) ([]Page, error) {
	return store.All(ctx, q, pageColumns, visiblePages+rest, append([]any{caller.Member.ID, caller.Workspace.ID, caller.Member.ID}, args...)...)
}
