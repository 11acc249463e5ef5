package workspace

import (
	"context"
	"slices"
	"strings"

	"stet/domain/store"
)

// Unhidden is the SQL condition that no restriction hides a page, given the column with its id.
// It takes one argument, the member's id, and checks neither the workspace nor the trash.
func Unhidden(column string) string { return unhiddenFrom("= "+column, "?") }

// AllUnhidden is Unhidden for a list of ids, or a query of them.
func AllUnhidden(list string) string { return unhiddenFrom("IN ("+list+")", "?") }

func unhiddenFrom(pages, member string) string {
	return ` NOT EXISTS (SELECT 1 FROM guards WHERE guards.page_id ` + pages + ` AND NOT EXISTS (
		SELECT 1 FROM grants WHERE grants.page_id = guards.guard_id AND grants.grantee_id IN (
			SELECT grantees.id FROM grantees WHERE grantees.member_id = ` + member + `))) `
}

// PostgreSQL would answer an EXISTS about children by hashing every page.
func visibleIn(from string) string {
	return `
	SELECT id, parent_id, title, icon, is_template, position, created_at, trashed_at,
		COALESCE((SELECT MAX(CASE WHEN guard_id = pages.id THEN 2 ELSE 1 END) FROM guards WHERE guards.page_id = pages.id), 0),
		COALESCE((SELECT 1 FROM pages child WHERE child.workspace_id = pages.workspace_id AND child.parent_id = pages.id
			AND child.trashed_with = '' AND` + Unhidden("child.id") + `LIMIT 1), 0)
	FROM ` + from + ` WHERE workspace_id = ? AND` + Unhidden("pages.id")
}

var (
	visiblePages = visibleIn(`pages`)
	// With the ids in a condition instead, SQLite would go through every page of the workspace.
	visibleAmong = visibleIn(`(SELECT DISTINCT value FROM json_each(?)) asked CROSS JOIN pages`) + `AND pages.id = asked.value `
)

func pageColumns(p *Page) []any {
	return []any{&p.ID, &p.ParentID, &p.Title, &p.Icon, &p.IsTemplate, &p.Position, &p.CreatedAt, &p.TrashedAt, &p.Restriction, &p.HasChildren}
}

// selectPages is the one gate: it returns pages that the caller may see, narrowed by a rest that begins with AND.
func selectPages(ctx context.Context, q store.Querier, caller Caller, rest string, args ...any) ([]Page, error) {
	return store.All(ctx, q, pageColumns, visiblePages+rest, append([]any{caller.Member.ID, caller.Workspace.ID, caller.Member.ID}, args...)...)
}

// selectAmong is selectPages for some pages, by their ids.
func selectAmong(ctx context.Context, q store.Querier, caller Caller, ids []string, rest string) ([]Page, error) {
	if len(ids) == 0 {
		return nil, nil
	}
	return store.All(ctx, q, pageColumns, visibleAmong+rest, caller.Member.ID, store.JSON(ids), caller.Workspace.ID, caller.Member.ID)
}

// AnyHidden reports whether a restriction hides any of some pages from the caller. An id that no page has is not hidden.
func (s *Service) AnyHidden(ctx context.Context, caller Caller, ids ...string) (bool, error) {
	if len(ids) == 0 {
		return false, nil
	}
	return store.One(ctx, s.db, nil, store.Column[bool], `SELECT NOT`+AllUnhidden(`SELECT value FROM json_each(?)`), store.JSON(ids), caller.Member.ID)
}

// withoutHidden thins a long list before it goes to Readable, which costs far more for each page.
func (s *Service) withoutHidden(ctx context.Context, caller Caller, pageIDs []string) ([]string, error) {
	// One row, as the driver takes longer to hand over a row than the database to find it.
	ids, err := store.One(ctx, s.db, nil, store.Column[string], `
		SELECT COALESCE(string_agg(page_id, ' '), '') FROM guards WHERE guard_id IN (
			SELECT own.guard_id FROM guards own WHERE own.page_id = own.guard_id AND NOT EXISTS (
				SELECT 1 FROM grants WHERE grants.page_id = own.guard_id AND grantee_id IN (SELECT id FROM grantees WHERE member_id = ?)))`, caller.Member.ID)
	hidden := setOf(strings.Fields(ids))
	return slices.DeleteFunc(slices.Clone(pageIDs), func(id string) bool { return hidden[id] }), err
}
