package search

import (
	"context"
	"slices"

	"stet/domain/workspace"
)

// Places lists the pages to offer for Query.Under: the chosen one, those above it, and the branches just below it or at the top.
func (s *Service) Places(ctx context.Context, caller workspace.Caller, under string) (places []workspace.Page, err error) {
	if under != "" {
		page, err := s.workspace.Page(ctx, caller, under)
		if err != nil {
			return nil, err
		}
		if places, err = s.workspace.Ancestors(ctx, caller, page); err != nil {
			return nil, err
		}
		slices.Reverse(places)
		places = append(places, page)
	}
	below, err := s.workspace.Parents(ctx, caller, under)
	return append(places, below...), err
}

func (s *Service) nameParents(ctx context.Context, caller workspace.Caller, results []Result) error {
	ids := make([]string, len(results))
	for i, r := range results {
		ids[i] = r.Page.ParentID
	}
	parents, err := s.workspace.Readable(ctx, caller, ids)
	for i, id := range ids {
		results[i].Parent = parents[id].Title
	}
	return err
}
