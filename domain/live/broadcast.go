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
	const few, perEditor, longest = 16, 740 * time.Microsecond, 25 * time.Millisecond
	return min(max(0, time.Duration(p.crowd.Load()-few))*perEditor, longest)
}

// onPage calls use with a page's lock held, if it is in memory.
func (s *Service) onPage(pageID string, use func(*page)) {
	s.mu.Lock()
	p := s.open[pageID]
	s.mu.Unlock()
	if p != nil {
		p.mu.Lock()
		defer p.mu.Unlock()
		use(p)
	}
}

// notice tells editors to fetch something again: those on some pages, those of a workspace, or those of some members.
type notice struct {
	Topic              Topic
	PageIDs, MemberIDs []string
	WorkspaceID        string
}

// Notify tells a workspace's editors to fetch the tree again, and those on the given pages to fetch their reviews.
func (s *Service) Notify(workspaceID string, reviewed ...string) {
	s.notify(notice{Topic: ReviewChanged, PageIDs: reviewed})
	s.notify(notice{Topic: TreeChanged, WorkspaceID: workspaceID})
}

// NotifyPage tells the editors on one page to fetch something again.
func (s *Service) NotifyPage(pageID string, topic Topic) {
	s.notify(notice{Topic: topic, PageIDs: []string{pageID}})
}

// NotifyMembers is NotifyPage for the editors of some members, on whatever page.
func (s *Service) NotifyMembers(memberIDs []string, topic Topic) {
	s.notify(notice{Topic: topic, MemberIDs: memberIDs})
}

func (s *Service) notify(n notice) {
	if len(n.PageIDs)+len(n.MemberIDs)+len(n.WorkspaceID) > 0 {
		s.peers.notice(n)
		s.show(n)
	}
}

func (s *Service) show(n notice) {
	frame := message{Type: "notice", Topic: n.Topic}.encode()
	for _, id := range n.PageIDs {
		s.onPage(id, func(p *page) { p.broadcast(frame, nil) })
	}
	if len(n.PageIDs) > 0 {
		return
	}
	s.mu.Lock()
	pages := slices.Collect(maps.Values(s.open))
	s.mu.Unlock()
	for _, p := range pages {
		p.mu.Lock()
		for _, e := range p.editors {
			if e.caller.Workspace.ID == n.WorkspaceID || slices.Contains(n.MemberIDs, e.caller.Member.ID) {
				e.send(frame)
			}
		}
		p.mu.Unlock()
	}
}
