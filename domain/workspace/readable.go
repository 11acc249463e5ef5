package workspace

import (
	"context"
	"iter"
)

// Readable returns, by id, those of some pages that the caller may read. Search shows nothing that has not passed here.
func (s *Service) Readable(ctx context.Context, caller Caller, ids []string) (map[string]Page, error) {
	pages, err := selectAmong(ctx, s.db, caller, ids, `AND trashed_with = ''`)
	readable := make(map[string]Page, len(pages))
	for _, page := range pages {
		readable[page.ID] = page
	}
	return readable, err
}

// CountVisible counts those of some pages that the caller may see, in the trash or not.
func (s *Service) CountVisible(ctx context.Context, caller Caller, ids []string) (int, error) {
	pages, err := selectAmong(ctx, s.db, caller, ids, "")
	return len(pages), err
}

// Pages returns every page that the caller may read, siblings in their order.
func (s *Service) Pages(ctx context.Context, caller Caller) ([]Page, error) {
	return selectPages(ctx, s.db, caller, `AND trashed_with = '' ORDER BY parent_id, position, id`)
}

// EachReadable yields, in their order, those of some pages that the caller may read.
// It asks for about as many as the loop is expected to take, and then for more.
func (s *Service) EachReadable(ctx context.Context, caller Caller, ids []string, expected int) iter.Seq2[Page, error] {
	return func(yield func(Page, error) bool) {
		passedOver, thinned := 0, false
		for rest, size := ids, max(expected, 1); len(rest) > 0; size *= 2 {
			some := rest[:min(size, len(rest))]
			rest = rest[len(some):]
			readable, err := s.Readable(ctx, caller, some)
			if err != nil {
				yield(Page{}, err)
				return
			}
			for _, id := range some {
				if page, may := readable[id]; may && !yield(page, nil) {
					return
				}
			}
			if passedOver += len(some) - len(readable); passedOver >= manyHidden && !thinned && len(rest) > 0 {
				if rest, err = s.withoutHidden(ctx, caller, rest); err != nil {
					yield(Page{}, err)
					return
				}
				size, thinned = max(expected, 1), true
			}
		}
	}
}

// manyHidden is how many pages of a list may turn out unreadable before all hidden ones are dropped at once.
const manyHidden = 300

// FirstReadable returns the first pages that EachReadable yields.
func (s *Service) FirstReadable(ctx context.Context, caller Caller, ids []string, limit int) (pages []Page, err error) {
	for page, err := range s.EachReadable(ctx, caller, ids, limit) {
		if err != nil {
			return nil, err
		}
		if pages = append(pages, page); len(pages) >= limit {
			break
		}
	}
	return pages, nil
}
