// Package live is the authority for a page's content. It alone orders commits,
// writes them to the log, and tells the editors that have the page open.
// Whether a caller may read or edit is settled before it is called.
//
// It may import doc, step, diff, store and workspace.
package live

import (
	"context"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"stet/domain/doc"
	"stet/domain/store"
)

const (
	// A page that nobody holds leaves memory after idleLife, or at once if maxIdle others are waiting to.
	idleLife = time.Minute
	maxIdle  = 256
	// Some commits stay in memory, to rebase on. Each holds a list of all the page's blocks, so there are
	// only as many as a batch is likely to miss: every other editor may commit a few times while it travels.
	minRecent, recentPerEditor, maxRecent = 8, 4, 256
)

// Service holds the pages that are in use.
type Service struct {
	db    *store.DB
	watch func(tx *Tx, pageID string, before, after *State)
	peers peers

	mu    sync.Mutex
	open  map[string]*page
	idle  int
	seats map[string]int // sockets, by member
	// working holds the agents at work, by page and member.
	working map[string]map[string]*work
}

// New makes the service.
func New(db *store.DB) *Service {
	return &Service{
		db: db, watch: func(*Tx, string, *State, *State) {}, open: map[string]*page{}, seats: map[string]int{}, working: map[string]map[string]*work{},
		peers: peers{notice: func(notice) {}, cursor: func(cursor) {}, agent: func(work) {}, present: func(roll) {}, rolls: map[string]*roll{}},
	}
}

// State is a page's content at one version, with the commit that made it.
type State struct {
	Commit
	Page *doc.Node
}

type page struct {
	id string

	holders int         // guarded by Service.mu
	seats   int         // likewise
	leave   *time.Timer // likewise
	present []presence  // likewise; its editors on this server

	// What other servers have done; see wake.
	known           atomic.Int64 // a version that the log has reached
	snapshot        atomic.Int64 // the version of the latest that was heard of
	doubts, settled atomic.Int64 // how often news of it may have been lost, and how many of those have been looked into
	cursors         [][]byte     // guarded by Service.mu
	woken, waking   bool         // likewise

	// writing is held from reading the head until the next commits are on disk.
	writing sync.Mutex
	loading sync.Mutex
	// recent ends with the head. It is never changed in place, so readers need not wait for the disk.
	recent atomic.Pointer[[]*State]

	crowd      atomic.Int32 // how many editors there are
	mu         sync.Mutex
	editors    []*Editor
	debt       int       // bytes logged since the last snapshot
	hasOthers  bool      // editors on other servers
	nextCommit time.Time // of their batches; see pace
	batches    []*batch
	lastSeq    map[string]int // the last edit in the log, for each client that has joined
}

func (p *page) head() *State {
	recent := *p.recent.Load()
	return recent[len(recent)-1]
}

// hold keeps a page in memory until release.
func (s *Service) hold(ctx context.Context, id string) (*page, error) {
	s.mu.Lock()
	p := s.open[id]
	if p == nil {
		p = &page{id: id, lastSeq: map[string]int{}}
		s.open[id] = p
	}
	if p.holders++; p.leave != nil {
		p.leave.Stop()
		p.leave = nil
		s.idle--
	}
	s.mu.Unlock()

	if err := s.load(ctx, p); err != nil {
		s.release(p)
		return nil, err
	}
	return p, nil
}

func (s *Service) release(p *page) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if p.holders--; p.holders > 0 {
		return
	}
	if s.idle >= maxIdle || p.recent.Load() == nil {
		delete(s.open, p.id)
		return
	}
	s.idle++
	var leave *time.Timer
	leave = time.AfterFunc(idleLife, func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		if p.leave != leave {
			return
		}
		delete(s.open, p.id)
		// A server that has gone quiet allocates too little to collect its garbage soon.
		if s.idle--; s.idle == 0 {
			time.AfterFunc(time.Second, debug.FreeOSMemory)
		}
	})
	p.leave = leave
}

// Head returns a page as it is now.
func (s *Service) Head(ctx context.Context, pageID string) (*State, error) {
	p, err := s.hold(ctx, pageID)
	if err != nil {
		return nil, err
	}
	defer s.release(p)
	return p.head(), nil
}
