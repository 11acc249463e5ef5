package live

import (
	"maps"
	"slices"
)

// broadcast sends a frame to the page's editors. The caller holds p.mu, which keeps frames in one order for all.
func (p *page) broadcast(frame []byte, except *Editor) {
	for _, e := range p.editors {
		if e != except {
			e.send(frame)
		}
	}
}

// Notify tells a workspace's editors to fetch the tree again, and those on the given pages to fetch their reviews.
func (s *Service) Notify(workspaceID string, reviewed ...string) {
	s.mu.Lock()
	pages := slices.Collect(maps.Values(s.open))
	s.mu.Unlock()
	tree, review := message{Type: "notice", Topic: TreeChanged}.encode(), message{Type: "notice", Topic: ReviewChanged}.encode()
	for _, p := range pages {
		p.mu.Lock()
		if len(p.editors) > 0 && p.editors[0].caller.Workspace.ID == workspaceID {
			if slices.Contains(reviewed, p.id) {
				p.broadcast(review, nil)
			}
			p.broadcast(tree, nil)
		}
		p.mu.Unlock()
	}
}
