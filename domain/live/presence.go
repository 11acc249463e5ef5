package live

import (
	"maps"
	"slices"
	"time"

	"stet/domain/workspace"
)

// work is an agent at work on a page, until its timer fires.
type work struct {
	Who    presence
	PageID string
	Millis int64
	end    *time.Timer
}

// recount tells everyone on a page, on any server, that its editors here have changed. The caller holds p.mu.
func (s *Service) recount(p *page) {
	people := make([]presence, len(p.editors))
	for i, e := range p.editors {
		people[i] = presence{Client: e.client, Member: e.caller.Member.ID, Name: e.caller.Member.Name}
	}
	s.mu.Lock()
	p.present = people
	s.peers.present(roll{Pages: map[string][]presence{p.id: people}})
	s.mu.Unlock()
	s.announce(p)
}

// announce tells a page's editors who is there. The caller holds p.mu.
func (s *Service) announce(p *page) {
	s.mu.Lock()
	people, others := slices.Clone(p.present), s.elsewhere(p.id)
	p.hasOthers = len(others) > 0
	for _, other := range others {
		// A browser may be back before its last server is missed.
		if !slices.Contains(people, other) {
			people = append(people, other)
		}
	}
	for _, member := range slices.Sorted(maps.Keys(s.working[p.id])) {
		people = append(people, s.working[p.id][member].Who)
	}
	s.mu.Unlock()
	p.broadcast(message{Type: "presence", People: people}.encode(), nil)
}

func (s *Service) announceOn(pageIDs ...string) {
	for _, id := range pageIDs {
		s.onPage(id, s.announce)
	}
}

// ShowAgent marks a member, on one page and for a time from now, as having an agent at work there.
func (s *Service) ShowAgent(pageID string, agent workspace.Caller, life time.Duration) {
	w := work{Who: presence{Member: agent.Member.ID, Name: agent.Member.Name, Agent: agent.Agent.Name}, PageID: pageID, Millis: life.Milliseconds()}
	s.peers.agent(w)
	s.showWork(&w)
}

func (s *Service) showWork(w *work) {
	s.changeWork(w.PageID, func(working map[string]*work) bool {
		earlier := working[w.Who.Member]
		if working[w.Who.Member] = w; earlier != nil {
			earlier.end.Stop()
		}
		w.end = time.AfterFunc(time.Duration(w.Millis)*time.Millisecond, func() {
			s.changeWork(w.PageID, func(working map[string]*work) bool {
				maps.DeleteFunc(working, func(_ string, other *work) bool { return other == w })
				return true
			})
		})
		return earlier == nil || earlier.Who != w.Who
	})
}

// changeWork edits a page's agents, by member, and announces them if change says that they differ.
func (s *Service) changeWork(pageID string, change func(map[string]*work) bool) {
	s.mu.Lock()
	if s.working[pageID] == nil {
		s.working[pageID] = map[string]*work{}
	}
	differs := change(s.working[pageID])
	if len(s.working[pageID]) == 0 {
		delete(s.working, pageID)
	}
	s.mu.Unlock()
	if differs {
		s.announceOn(pageID)
	}
}
