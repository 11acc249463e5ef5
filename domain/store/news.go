package store

import (
	"sync"
)

// News says that a write has changed a page: its content, its title or its place.
type News struct {
	PageID   string `json:"page"`
	Version  int    `json:"version,omitzero"`  // of its new commit, if only its content has changed
	Typed    bool   `json:"typed,omitzero"`    // by keystrokes, so more is likely to follow
	Snapshot bool   `json:"snapshot,omitzero"` // was taken of that version
	Decided  bool   `json:"decided,omitzero"`  // changes that waited on it were accepted or rejected
}

// Bulletin is what one transaction has to tell, whichever server made it.
type Bulletin struct {
	// Number grows from each to the next, also across restarts, and is the same on every server.
	Number int64  `json:"-"`
	News   []News `json:"news,omitempty"`
	Rights bool   `json:"rights,omitzero"` // someone may have lost some
	Own    bool   `json:"-"`               // this server made it
	// Gap says that bulletins were lost before this one, so anything may have changed.
	Gap bool `json:"-"`
}

// Announce passes news on once the transaction is on disk, before its writer is answered.
func (tx *Tx) Announce(news News) { tx.bulletin.News = append(tx.bulletin.News, news) }

// Recheck says that this write may take rights from someone: a role, a session, a token or the sight of a page.
// Whatever is open asks again for its rights once the transaction is on disk, before its writer is answered.
func (tx *Tx) Recheck() { tx.bulletin.Rights = true }

// Rights returns a channel that is closed by the next write that calls Recheck.
func (db *DB) Rights() <-chan struct{} { return db.hearing.rights.Next() }

// Listen adds one who hears each bulletin, in order, and returns the number of the last before. It must
// not wait for anything. It may hear of a write whose commit failed.
func (db *DB) Listen(listener func(Bulletin)) int64 {
	h := &db.hearing
	h.mu.Lock()
	defer h.mu.Unlock()
	h.listeners = append(h.listeners, listener)
	return h.last
}

type hearing struct {
	rights Bell

	mu        sync.Mutex
	last      int64
	listeners []func(Bulletin)
}

// tell numbers a bulletin, unless PostgreSQL has.
func (h *hearing) tell(b Bulletin) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if b.Number == 0 {
		b.Number = h.last + 1
	}
	if h.last = b.Number; b.Rights || b.Gap {
		h.rights.Ring()
	}
	for _, listener := range h.listeners {
		listener(b)
	}
}
