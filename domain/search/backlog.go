package search

import (
	"context"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"time"

	"stet/domain/store"
)

const (
	// A search first indexes what has been written, and what was typed at least searchLag ago.
	searchLag = time.Second
	// While nobody searches, typing gathers for idleLag. So does a flood, as of an import, whose
	// owner is waiting for the same cores: that many pages or more within a tick.
	idleLag = 10 * time.Second
	flood   = 32
	tick    = 500 * time.Millisecond
	// listPatience is how long backlinks and tags wait for an index that is far behind.
	listPatience = 200 * time.Millisecond
	// maxBatch pages are indexed in one transaction, or fewer if their text is past maxBatchSize.
	maxBatch, maxBatchSize = 200, 1 << 20
)

// backlog is the pages that have changed since they were indexed.
type backlog struct {
	mu    sync.Mutex
	pages map[string]waiting
	added int // since the last tick
}

type waiting struct {
	since time.Time
	typed bool // and nothing else
}

func (s *Service) hear(b store.Bulletin) {
	if b.Gap {
		s.doubted.Store(true)
	}
	for _, news := range b.News {
		s.backlog.add(news)
	}
}

func (b *backlog) add(news store.News) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if w, known := b.pages[news.PageID]; !known {
		b.pages[news.PageID] = waiting{time.Now(), news.Typed}
		b.added++
	} else if w.typed && !news.Typed {
		b.pages[news.PageID] = waiting{since: w.since}
	}
}

// due says what to take at a tick, when nobody is searching.
func (b *backlog) due(now time.Time) (at time.Time, lag time.Duration) {
	b.mu.Lock()
	defer b.mu.Unlock()
	added := b.added
	if b.added = 0; added >= flood {
		return now.Add(-idleLag), 0
	}
	return now, idleLag
}

// take removes a batch of the pages that were due at a moment, the latest
// first, so that a fresh write does not queue behind a whole import.
func (b *backlog) take(at time.Time, lag time.Duration) (ids []string, more bool) {
	b.mu.Lock()
	pages := maps.Clone(b.pages)
	b.mu.Unlock()
	for id, w := range pages {
		if age := at.Sub(w.since); age >= lag || age >= 0 && !w.typed {
			ids = append(ids, id)
		}
	}
	slices.SortFunc(ids, func(a, b string) int { return pages[b].since.Compare(pages[a].since) })
	ids, more = ids[:min(len(ids), maxBatch)], len(ids) > maxBatch

	b.mu.Lock()
	defer b.mu.Unlock()
	for _, id := range ids {
		delete(b.pages, id)
	}
	return ids, more
}

func (s *Service) keepUp(ctx context.Context) {
	defer close(s.stopped)
	for {
		pause := tick
		at, lag := s.backlog.due(time.Now())
		if _, err := s.catchUp(ctx, at, lag); err != nil {
			slog.Error("indexing failed, and will be tried again", "error", err)
			pause = idleLag
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(pause):
		}
	}
}

// freshen brings the index as far up to date as a reader needs, or as their patience allows.
func (s *Service) freshen(ctx context.Context, patience time.Duration) (behind bool, err error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	if behind, err = s.catchUp(ctx, time.Now(), searchLag); store.IsFull(err) {
		return true, nil // what is indexed can still be found
	}
	return behind, err
}

// catchUp indexes the pages that are due at a moment. Once ctx ends it begins no further batch, and reports whether any is left.
func (s *Service) catchUp(ctx context.Context, at time.Time, lag time.Duration) (behind bool, err error) {
	for {
		if behind, err = s.indexBatch(context.WithoutCancel(ctx), at, lag); err != nil || !behind || ctx.Err() != nil {
			return behind, err
		}
	}
}

func (s *Service) indexBatch(ctx context.Context, at time.Time, lag time.Duration) (more bool, err error) {
	s.indexing.Lock()
	defer s.indexing.Unlock()
	if s.doubted.Swap(false) {
		if err := s.load(ctx); err != nil {
			s.doubted.Store(true)
			return true, err
		}
		at = time.Now()
	}
	ids, more := s.backlog.take(at, lag)
	if len(ids) == 0 {
		return false, nil
	}
	if err = s.indexPages(ctx, ids); err != nil {
		for _, id := range ids {
			s.backlog.add(store.News{PageID: id})
		}
	}
	return more, err
}
