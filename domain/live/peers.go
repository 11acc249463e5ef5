package live

import (
	"context"
	"maps"
	"slices"
	"time"

	"stet/domain/store"
)

// Each server names all its editors every rollCall, and those of one that has missed three are taken to be gone.
const rollCall = 4 * time.Second

// peers is what this server tells the others on its database, and knows of them.
type peers struct {
	notice  func(notice)
	cursor  func(cursor)
	agent   func(work)
	present func(roll)
	rolls   map[string]*roll // by server; guarded by Service.mu
}

type cursor struct{ PageID, Frame string }

// roll is a server's editors, on all its pages or only on some.
type roll struct {
	Pages map[string][]presence
	Whole bool
	heard time.Time
}

// Share has the service follow, and keep informed, the other servers of its database, until ctx ends. It is called before the service is used.
func (s *Service) Share(ctx context.Context) {
	if !s.db.Shared() {
		return
	}
	s.db.Listen(s.hear)
	s.peers.notice = store.Signal(s.db, "notice", func(_ string, n notice) { s.show(n) })
	s.peers.cursor = store.Signal(s.db, "cursor", s.hearCursor)
	s.peers.agent = store.Signal(s.db, "agent", func(_ string, w work) { s.showWork(&w) })
	joined := make(chan struct{}, 1)
	s.peers.present = store.Signal(s.db, "present", func(server string, r roll) {
		if s.hearRoll(server, r) {
			select {
			case joined <- struct{}{}:
			default:
			}
		}
	})
	go func() {
		for ticks := time.Tick(rollCall); ctx.Err() == nil; {
			s.callRoll()
			select {
			case <-ticks:
			case <-joined:
			case <-ctx.Done():
			}
		}
	}()
}

func (s *Service) hearCursor(_ string, c cursor) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if p := s.open[c.PageID]; p != nil && p.seats > 0 {
		p.cursors = append(p.cursors, []byte(c.Frame))
		s.wake(p)
	}
}

// hearRoll reports whether the server is new.
func (s *Service) hearRoll(server string, r roll) bool {
	s.mu.Lock()
	known, isKnown := s.peers.rolls[server]
	if !isKnown {
		known = &roll{Pages: map[string][]presence{}}
		s.peers.rolls[server] = known
	}
	for id := range known.Pages {
		if r.Whole && r.Pages[id] == nil {
			r.Pages[id] = nil
		}
	}
	var changed []string
	for id, people := range r.Pages {
		if !slices.Equal(known.Pages[id], people) {
			changed = append(changed, id)
		}
		if known.Pages[id] = people; len(people) == 0 {
			delete(known.Pages, id)
		}
	}
	known.heard = time.Now()
	s.mu.Unlock()
	s.announceOn(changed...)
	return !isKnown
}

func (s *Service) callRoll() {
	own, gone := roll{Pages: map[string][]presence{}, Whole: true}, []string{}
	s.mu.Lock()
	for id, p := range s.open {
		if len(p.present) > 0 {
			own.Pages[id] = p.present
		}
	}
	s.peers.present(own)
	for server, r := range s.peers.rolls {
		if time.Since(r.heard) > 3*rollCall {
			gone = slices.AppendSeq(gone, maps.Keys(r.Pages))
			delete(s.peers.rolls, server)
		}
	}
	s.mu.Unlock()
	s.announceOn(gone...)
}

// elsewhere lists a page's editors on other servers. The caller holds s.mu.
func (s *Service) elsewhere(pageID string) (people []presence) {
	for _, server := range slices.Sorted(maps.Keys(s.peers.rolls)) {
		people = append(people, s.peers.rolls[server].Pages[pageID]...)
	}
	return people
}
