package live

import (
	"maps"
	"slices"
	"time"
)

// broadcast sends a frame to the page's editors. The caller holds p.mu, which keeps frames in one order for all.
func (p *page) broadcast(frame []byte, except *Editor) {
	for _, e := range p.editors {
		if e != except {
			e.send(frame)
		}
	}
}

// pace is the least time between two commits of typing, and between two writes to an editor. Every key
// goes to every editor, so on a crowded page keys gather briefly, and share an fsync and a write.
func (p *page) pace() time.Duration {
	const few, perEditor, longest = 8, 600 * time.Microsecond, 25 * time.Millisecond
	return min(max(0, time.Duration(p.crowd.Load()-few))*perEditor, longest)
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

// NotifyPage tells the editors on one page to fetch something again.
func (s *Service) NotifyPage(pageID string, topic Topic) {
	s.mu.Lock()
	p := s.open[pageID]
	s.mu.Unlock()
	if p != nil {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.broadcast(message{Type: "notice", Topic: topic}.encode(), nil)
	}
}

// NotifyMembers is NotifyPage for the editors of some members, on whatever page.
func (s *Service) NotifyMembers(memberIDs []string, topic Topic) {
	if len(memberIDs) == 0 {
		return
	}
	s.mu.Lock()
	pages := slices.Collect(maps.Values(s.open))
	s.mu.Unlock()
	frame := message{Type: "notice", Topic: topic}.encode()
	for _, p := range pages {
		p.mu.Lock()
		for _, e := range p.editors {
			if slices.Contains(memberIDs, e.caller.Member.ID) {
				e.send(frame)
			}
		}
		p.mu.Unlock()
	}
}
