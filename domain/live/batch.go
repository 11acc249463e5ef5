package live

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"
)

type outcome struct {
	committed bool
	err       error
}

// submit commits a batch. Whoever gets to write first takes along all that are
// waiting, so typists on one page share an fsync.
func (s *Service) submit(ctx context.Context, p *page, mine *batch) outcome {
	p.mu.Lock()
	repeat := mine.first <= p.lastSeq[mine.client]
	p.mu.Unlock()
	if repeat {
		return outcome{}
	}
	// The long way to the head is gone before the page is held, so that it keeps nobody waiting.
	// A key that is only a little behind is just checked, as it will be rebased again anyway.
	way := *p.recent.Load()
	if at := mine.Version - way[0].Version; len(mine.steps) == 1 && at >= 0 && at < len(way) {
		way = way[:at+1]
	}
	if err := s.catchUp(ctx, p.id, way, mine); err != nil || len(mine.steps) == 0 {
		return outcome{err: err}
	}
	mine.outcome = make(chan outcome, 1)
	p.mu.Lock()
	p.batches = append(p.batches, mine)
	first, wait := len(p.batches) == 1, time.Until(p.nextCommit)
	p.mu.Unlock()
	if first {
		time.Sleep(wait)
		s.commitWaiting(context.WithoutCancel(ctx), p)
	}
	return <-mine.outcome
}

func (s *Service) commitWaiting(ctx context.Context, p *page) {
	var taken []*batch
	var outcomes []outcome
	err := errors.New("a commit was cut short")
	// Deferred, so that a panic leaves no editor waiting.
	defer func() {
		for i, b := range taken {
			if err != nil {
				outcomes[i] = outcome{err: err}
			}
			b.outcome <- outcomes[i]
		}
	}()
	take := sync.OnceFunc(func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		taken, p.batches, p.nextCommit = p.batches, nil, time.Now().Add(p.pace())
		outcomes = make([]outcome, len(taken))
	})
	defer take() // if the page could not be held
	err = s.db.Retry(ctx, func() error {
		return s.Edit(ctx, []string{p.id}, func(tx *Tx) (err error) {
			take()
			for i := 0; i < len(taken) && err == nil; i++ {
				outcomes[i], err = s.addBatch(ctx, tx.drafts[p.id], *taken[i])
			}
			return err
		})
	})
}

// addBatch works on a copy, as the commits that it rebases over may yet lose to another server's.
func (s *Service) addBatch(ctx context.Context, d *draft, b batch) (outcome, error) {
	if d.holds(&b) {
		return outcome{}, nil
	}
	if err := s.catchUp(ctx, d.id, d.states, &b); err != nil || len(b.steps) == 0 {
		return outcome{err: err}, nil //nolint:nilerr // it fails that batch alone
	}
	return outcome{committed: true}, d.add(b.Commit, b.page)
}

// holds reports whether any of a batch has been committed, through whichever socket.
func (d *draft) holds(b *batch) bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	return b.first <= d.lastSeq[b.client] ||
		slices.ContainsFunc(d.fresh(), func(state *State) bool { return state.client == b.client && b.first <= state.seq })
}
