package live

import (
	"maps"
	"slices"
	"time"

	"stet/domain/workspace"
)

// work is an agent at work on a page, until its timer fires.
type work struct {
	presence
	end *time.Timer
}

// announce tells a page's editors who is there. The caller holds p.mu.
func (s *Service) announce(p *page) {
	people := make([]presence, len(p.editors))
	for i, e := range p.editors {
		people[i] = presence{Client: e.client, Member: e.caller.Member.ID, Name: e.caller.Member.Name}
	}
	s.mu.Lock()
	for _, member := range slices.Sorted(maps.Keys(s.working[p.id])) {
		people = append(people, s.working[p.id][member].presence)
	}
	s.mu.Unlock()
	p.broadcast(message{Type: "presence", People: people}.encode(), nil)
}

// ShowAgent marks a member, on one page and for a time from now, as having an agent at work there.
func (s *Service) ShowAgent(pageID string, agent workspace.Caller, life time.Duration) {
	member := agent.Member.ID
	w := &work{presence: presence{Member: member, Name: agent.Member.Name, Agent: agent.Agent.Name}}
	s.changeWork(pageID, func(working map[string]*work) bool {
		earlier := working[member]
		if working[member] = w; earlier != nil {
			earlier.end.Stop()
		}
		w.end = time.AfterFunc(life, func() {
			s.changeWork(pageID, func(working map[string]*work) bool {
				maps.DeleteFunc(working, func(_ string, other *work) bool { return other == w })
				return true
			})
		})
		return earlier == nil || earlier.presence != w.presence
	})
}

// changeWork edits a page's agents, by member, and announces them if change says that they differ.
func (s *Service) changeWork(pageID string, change func(map[string]*work) bool) {
	s.mu.Lock()
	if s.working[pageID] == nil {
		s.working[pageID] = map[string]*work{}
	}
	differs, p := change(s.working[pageID]), s.open[pageID]
	if len(s.working[pageID]) == 0 {
		delete(s.working, pageID)
	}
	s.mu.Unlock()
	if differs && p != nil {
		p.mu.Lock()
		defer p.mu.Unlock()
		s.announce(p)
	}
}
