package workspace

import (
	"context"

	"stet/domain/store"
)

// Readable returns, by id, those of some pages that the caller may read. Search shows nothing that has not passed here.
func (s *Service) Readable(ctx context.Context, caller Caller, ids []string) (map[string]Page, error) {
	pages, err := selectPages(ctx, s.db, caller,
		`AND trashed_with = '' AND pages.rowid IN (SELECT asked.rowid FROM json_each(?) CROSS JOIN pages asked ON asked.id = value)`, store.JSON(ids))
	readable := make(map[string]Page, len(pages))
	for _, page := range pages {
		readable[page.ID] = page
	}
	return readable, err
}

// Pages returns every page that the caller may read, siblings in their order.
func (s *Service) Pages(ctx context.Context, caller Caller) ([]Page, error) {
	return selectPages(ctx, s.db, caller, `AND trashed_with = '' ORDER BY parent_id, position, id`)
}
