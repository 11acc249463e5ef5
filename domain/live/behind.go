package live

import (
	"context"
	"errors"
	"log/slog"
	"math"

	"stet/domain/store"
)

// hear notes how far each page's log has come.
func (s *Service) hear(b store.Bulletin) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, news := range b.News {
		if p := s.open[news.PageID]; p != nil && news.Version > 0 {
			if news.Snapshot {
				p.snapshot.Store(int64(news.Version))
			}
			if p.known.Store(int64(news.Version)); !b.Own {
				s.wake(p)
			}
		}
	}
	if b.Gap {
		for _, p := range s.open {
			p.doubts.Add(1)
			s.wake(p)
		}
	}
}

func (p *page) isBehind() bool {
	return p.recent.Load() == nil || p.doubts.Load() != p.settled.Load() || p.known.Load() > int64(p.head().Version)
}

// wake has a page's editors sent what other servers have committed, and then the cursors that stand on it.
// A page without editors waits until it is held. The caller holds s.mu.
func (s *Service) wake(p *page) {
	if p.woken = true; p.waking || p.seats == 0 {
		return
	}
	p.waking = true
	go func() {
		for {
			s.mu.Lock()
			cursors, more := p.cursors, p.woken && p.seats > 0
			p.cursors, p.woken, p.waking = nil, false, more
			s.mu.Unlock()
			if !more {
				return
			}
			err := s.load(context.Background(), p)
			p.mu.Lock()
			for _, frame := range cursors {
				p.broadcast(frame, nil)
			}
			if err != nil {
				slog.Error("a page could not catch up with the other servers", "page", p.id, "error", err)
				p.dropEditors()
			}
			p.mu.Unlock()
		}
	}()
}

func (s *Service) nudge(p *page) {
	if p.isBehind() {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.wake(p)
	}
}

// dropEditors has every browser dial again. The caller holds p.mu.
func (p *page) dropEditors() {
	for _, e := range p.editors {
		e.drop()
	}
}

var errRewritten = errors.New("the log no longer leads to the page in memory")

// follow brings a page up to the log. The caller holds p.loading.
func (s *Service) follow(ctx context.Context, p *page, doubted bool) error {
	// It stops at what has been heard of, so that nobody is sent a commit from after they lost the page.
	d, to := p.draft(), int(p.known.Load())
	head := d.head()
	if doubted {
		logged, err := s.readLog(ctx, p.id, head.Version, head.Version)
		if err != nil {
			return err
		}
		if to = math.MaxInt; len(logged) == 0 || logged[0].At != head.At {
			return errRewritten
		}
	}
	_, err := s.replay(ctx, p.id, head, to, func(state *State) {
		d.states, d.added, d.debt = append(d.states, state), d.added+1, d.debt+state.debt()
		if int64(state.Version) == p.snapshot.Load() {
			d.debt = 0
		}
	})
	if err == nil {
		d.publish()
	}
	return err
}

// checkHead rolls back a write that was made from a page as it no longer is, and that has no commit to clash with the log.
func (d *draft) checkHead(tx *store.Tx) error {
	later, err := store.One(context.Background(), tx, nil, store.Column[bool], `SELECT TRUE FROM commits WHERE page_id = ? AND version = ?`, d.id, d.head().Version+1)
	if later {
		return store.ErrRaced
	}
	return err
}
