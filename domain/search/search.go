// Package search owns the index of pages, their tags and their links, and the answers to queries. The index
// only proposes pages: workspace says which of them a caller may see, and each
// is checked against its text before it becomes a result.
//
// It may import fault, doc, store, workspace and live.
package search

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"stet/domain/live"
	"stet/domain/store"
	"stet/domain/workspace"
)

// format changes with the schema, and with anything that turns text into other tokens.
const format = "3 " + unicode.Version + " " + norm.Version

const schema = `
	CREATE TABLE entries (number INTEGER PRIMARY KEY, page_id TEXT NOT NULL UNIQUE, entry TEXT NOT NULL) STRICT;
	CREATE TABLE texts (line INTEGER PRIMARY KEY, text TEXT NOT NULL) STRICT;
	CREATE TABLE links (
		number INTEGER, position INTEGER, key TEXT NOT NULL, page_id TEXT NOT NULL, block_id TEXT NOT NULL,
		target TEXT NOT NULL, words TEXT NOT NULL, bare INTEGER NOT NULL, PRIMARY KEY (number, position)) STRICT, WITHOUT ROWID;
	CREATE INDEX links_by_key ON links {{if .Postgres}}USING hash{{end}} (key);`

// tokenIndex finds the rows that have a token. It is the database's own full-text index.
type tokenIndex interface {
	schema() string
	rewrite(exec func(query string, args ...any), r rewrite)
	// settle follows a batch of rewrites.
	settle(*store.Tx) error
	// count fills in the table of some probes. One that ends in * stands for all tokens that begin so.
	count(ctx context.Context, index *store.DB, c *counts) error
}

// Service keeps the index up with the pages, and searches it.
type Service struct {
	db, index *store.DB
	workspace *workspace.Service
	live      *live.Service
	tokens    tokenIndex
	backlog   backlog
	doubted   atomic.Bool // news has been lost, so every page must be compared with its entry

	indexing sync.Mutex               // held from taking pages off the backlog until they can be found
	entries  []*entry                 // guarded by indexing; in no order
	places   map[string]int           // likewise; where each page is in entries
	listed   atomic.Pointer[[]*entry] // a copy of entries for searches

	stop    context.CancelFunc
	stopped chan struct{}
}

// Open opens the index, and starts to bring it up to date with whatever it has missed.
func Open(ctx context.Context, db *store.DB, workspaces *workspace.Service, pages *live.Service) (*Service, error) {
	var tokens tokenIndex = fts4{}
	if db.Shared() {
		tokens = gin{}
	}
	index, err := db.OpenCache(ctx, format, schema+tokens.schema())
	if err != nil {
		return nil, err
	}
	s := &Service{
		db: db, index: index, workspace: workspaces, live: pages, tokens: tokens, stopped: make(chan struct{}),
		backlog: backlog{pages: map[string]waiting{}},
	}
	db.Listen(s.hear)
	if err := s.load(ctx); err != nil {
		_ = index.Close()
		return nil, fmt.Errorf("reading the search index: %w; if search.db, or the schema stet_search, is deleted it is made anew", err)
	}
	ctx, s.stop = context.WithCancel(context.WithoutCancel(ctx))
	go s.keepUp(ctx)
	return s, nil
}

// Close leaves what is not indexed yet to the next Open.
func (s *Service) Close() error {
	s.stop()
	<-s.stopped
	return s.index.Close()
}
