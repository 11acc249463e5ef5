package live

import (
	"context"
	"errors"

	"stet/domain/doc"
	"stet/domain/fault"
	"stet/domain/step"
)

// batch is an editor's steps on their way into the log.
type batch struct {
	commit  Commit // Version is the one that the steps were made on
	outcome chan outcome
}

type outcome struct {
	committed bool
	err       error
}

// submit commits a batch. Whoever gets to write first takes along all that are
// waiting, so typists on one page share an fsync.
func (s *Service) submit(ctx context.Context, p *page, commit Commit) outcome {
	mine := &batch{commit, make(chan outcome, 1)}
	p.mu.Lock()
	p.batches = append(p.batches, mine)
	first := len(p.batches) == 1
	p.mu.Unlock()
	if first {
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
	// Edit cannot fail before it calls back, as the editor holds the page loaded.
	err = s.Edit(ctx, []string{p.id}, func(tx *Tx) error {
		p.mu.Lock()
		taken, p.batches = p.batches, nil
		p.mu.Unlock()
		outcomes = make([]outcome, len(taken))
		d := tx.drafts[p.id]
		for i, b := range taken {
			commit := b.commit
			var page *doc.Node
			if commit.steps, page, outcomes[i].err = s.rebase(ctx, d, commit); len(commit.steps) == 0 {
				continue
			}
			if err := d.add(commit, page); err != nil {
				return err
			}
			outcomes[i].committed = true
		}
		return nil
	})
}

// rebase brings a batch up to the head commit by commit, as its editor will,
// so that both end with the same steps. A batch that is in the log already
// comes to nothing.
func (s *Service) rebase(ctx context.Context, d *draft, commit Commit) (steps step.List, page *doc.Node, err error) {
	var refusal error
	err = s.since(ctx, d.id, d.states, commit.Version, func(state *State) {
		switch {
		case state.Version == commit.Version:
			if page, refusal = commit.steps.Apply(state.Page); refusal == nil {
				steps = commit.steps
			}
		case state.client == commit.client && state.seq == commit.seq:
			steps = nil
		case len(steps) > 0:
			steps, page = step.Rebase(steps, state.steps, state.Page)
		}
	})
	if err != nil {
		return nil, nil, err
	}
	return steps, page, fault.Within(refusal, "the edit does not fit version %d", commit.Version)
}
