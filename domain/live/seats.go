package live

import "stet/domain/fault"

// Limits on sockets. Each that joins a page is announced to all who are there.
const (
	MaxEditorsOfPage   = 500
	MaxEditorsOfMember = 1000
)

// seat counts a member's new socket on a page, unless that is one too many.
func (s *Service) seat(p *page, memberID string) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case p.seats >= MaxEditorsOfPage:
		return fault.New(fault.RateLimited, "a page is open in at most %d tabs at once; wait for one to close", MaxEditorsOfPage)
	case s.seats[memberID] >= MaxEditorsOfMember:
		return fault.New(fault.RateLimited, "you may have at most %d pages open at once; close some", MaxEditorsOfMember)
	}
	p.seats++
	s.seats[memberID]++
	return nil
}

func (s *Service) unseat(p *page, memberID string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	p.seats--
	if s.seats[memberID]--; s.seats[memberID] == 0 {
		delete(s.seats, memberID)
	}
}

// Load is how much the service holds.
type Load struct{ Pages, Editors int }

// Load counts the pages in memory and their editors.
func (s *Service) Load() Load {
	s.mu.Lock()
	defer s.mu.Unlock()
	load := Load{Pages: len(s.open)}
	for _, seats := range s.seats {
		load.Editors += seats
	}
	return load
}
