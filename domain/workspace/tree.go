package workspace

import "context"

// Branch is a page with the pages under it, if it is unfolded.
type Branch struct {
	Page
	Open     bool
	Children []Branch
}

// Tree returns the top pages, and those under each page that is open.
func (s *Service) Tree(ctx context.Context, caller Caller, open map[string]bool) ([]Branch, error) {
	return s.branches(ctx, caller, "", open)
}

func (s *Service) branches(ctx context.Context, caller Caller, parentID string, open map[string]bool) ([]Branch, error) {
	pages, err := s.Children(ctx, caller, parentID)
	if err != nil {
		return nil, err
	}
	branches := make([]Branch, len(pages))
	for i, page := range pages {
		if branches[i] = (Branch{Page: page, Open: open[page.ID] && page.HasChildren}); branches[i].Open {
			if branches[i].Children, err = s.branches(ctx, caller, page.ID, open); err != nil {
				return nil, err
			}
		}
	}
	return branches, nil
}
