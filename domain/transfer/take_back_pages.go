package transfer

import (
	"context"
	"slices"

	"stet/domain/fault"
	"stet/domain/store"
	"stet/domain/workspace"
)

// madePage is a page that an import made, as it is now.
type madePage struct {
	id, parentID, title, titleHash string
	version                        int
	hasComments                    bool
	hasOthers                      bool // pages under it that the import did not make
}

func madePages(ctx context.Context, q store.Querier, importID string) ([]madePage, error) {
	return store.All(ctx, q, func(p *madePage) []any {
		return []any{&p.id, &p.parentID, &p.title, &p.titleHash, &p.version, &p.hasComments, &p.hasOthers}
	}, `
		SELECT id, parent_id, title, title_hash, (SELECT MAX(version) FROM commits WHERE commits.page_id = pages.id),
		EXISTS (SELECT 1 FROM comments WHERE comments.page_id = pages.id AND comments.created_at > pages.created_at), EXISTS (
			SELECT 1 FROM pages child WHERE child.workspace_id = pages.workspace_id AND child.parent_id = pages.id AND child.trashed_with = ''
			AND NOT EXISTS (SELECT 1 FROM imported_pages own WHERE own.import_id = made.import_id AND own.page_id = child.id AND own.created = 1))
		FROM imported_pages made JOIN pages ON pages.id = made.page_id
		WHERE import_id = ? AND created = 1 AND trashed_with = '' ORDER BY made.position`, importID)
}

// trashPages trashes each branch in which nobody has done anything. What it looked at before, it checks again in the transaction.
func (s *Service) trashPages(ctx context.Context, caller workspace.Caller, importID string, notes []Note) error {
	pages, err := madePages(ctx, s.DB, importID)
	if err != nil {
		return err
	}
	untouchedAt, err := s.untouched(ctx, caller, pages)
	if err != nil {
		return err
	}
	return s.DB.Write(ctx, func(tx *store.Tx) error {
		if pages, err = madePages(ctx, tx, importID); err != nil {
			return err
		}
		parents, stays := map[string]string{}, map[string]bool{}
		for _, page := range pages {
			parents[page.id] = page.parentID
		}
		for _, page := range pages {
			version, readable := untouchedAt[page.id]
			cause := page.whyItStays(version)
			if cause == nil {
				continue
			}
			if readable {
				notes = append(notes, Note{Kind: Kept, File: page.title, PageID: page.id, Cause: cause.Message})
			}
			for id := page.id; id != "" && !stays[id]; id = parents[id] {
				stays[id] = true
			}
		}
		for _, page := range pages {
			if _, madeParent := parents[page.parentID]; stays[page.id] || madeParent && !stays[page.parentID] {
				continue
			}
			err := workspace.PageChange{Action: workspace.Delete, PageID: page.id}.Apply(ctx, tx, caller)
			if refusal := fault.From(err); refusal != nil {
				notes = append(notes, Note{Kind: Kept, File: page.title, PageID: page.id, Cause: refusal.Message})
			} else if err != nil {
				return err
			}
		}
		return replaceNotes(tx, importID, notes)
	})
}

func (p madePage) whyItStays(untouchedAt int) *fault.Error {
	switch {
	case p.version != untouchedAt:
		return fault.New(fault.StaleVersion, "it was edited after the import, so it stays")
	case derivedID(p.title) != p.titleHash:
		return fault.New(fault.StaleVersion, "it was renamed after the import, so it stays")
	case p.hasComments:
		return fault.New(fault.StaleVersion, "people have commented on it, so it stays")
	case p.hasOthers:
		return fault.New(fault.StaleVersion, "other pages were put under it, so it stays")
	}
	return nil
}

// untouched returns, for each page that the caller may read, the latest version that is known to read as it was made.
func (s *Service) untouched(ctx context.Context, caller workspace.Caller, pages []madePage) (map[string]int, error) {
	versions := map[string]int{}
	for some := range slices.Chunk(pages, 1000) {
		ids := make([]string, len(some))
		for at, page := range some {
			ids[at] = page.id
		}
		readable, err := s.Workspace.Readable(ctx, caller, ids)
		if err != nil {
			return nil, err
		}
		for _, page := range some {
			if _, may := readable[page.id]; !may {
				continue
			}
			if versions[page.id] = 1; page.version == 1 {
				continue
			}
			first, err := s.Live.First(ctx, page.id)
			if err != nil {
				return nil, err
			}
			head, err := s.Live.Peek(ctx, page.id)
			if err != nil {
				return nil, err
			}
			if first.Equal(head.Page) {
				versions[page.id] = head.Version
			}
		}
	}
	return versions, nil
}
