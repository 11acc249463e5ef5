package assistant

import (
	"cmp"
	"context"
	"iter"

	"stet/domain/fault"
	"stet/domain/review"
	"stet/domain/store"
	"stet/domain/workspace"
)

// progress is a run as far as it has come.
type progress struct {
	run    review.Run
	events []Event
	turn   *turn // nil once it is stored, or if another server has it
	stored int   // the position of the last event that was read
	// outOfSight says that the events are withheld, as the run drew on a page that is now hidden from its member.
	outOfSight bool
}

func (p progress) ended() bool { return len(p.events) > 0 && p.events[len(p.events)-1].ends() }

// progress finds one of the caller's own runs. What is said in a run is for its member alone.
func (s *Service) progress(ctx context.Context, caller workspace.Caller, runID string) (progress, error) {
	if !caller.MayAsk() {
		return progress{}, errNotAPerson
	}
	s.mu.Lock()
	t := cmp.Or(s.running[runID], s.running[review.ChosenRunID(caller, runID)])
	s.mu.Unlock()
	if t != nil && t.belongsTo(caller) {
		t.mu.Lock()
		p, unsaved := progress{run: t.asked, events: t.events, turn: t}, t.unsaved
		p.run.Extras.Drawn = t.run.Extras.Drawn
		t.mu.Unlock()
		if !p.ended() || unsaved {
			hidden, err := s.Workspace.AnyHidden(ctx, caller, p.run.Extras.Drawn...)
			if hidden {
				p = p.withheld()
			}
			return p, err
		}
	}
	run, err := s.Review.Run(ctx, caller, runID)
	if err != nil {
		return progress{}, err
	}
	if run.Member.ID != caller.Member.ID || !run.ByAssistant() {
		return progress{}, fault.New(fault.NotFound, "run %s is not in a conversation of yours", runID)
	}
	p := progress{run: *run}
	if !run.InSight {
		return p.withheld(), nil
	}
	err = s.readOn(ctx, &p)
	return p, err
}

// readOn adds the events that have been stored since, and an end if no server is left to give it one.
func (s *Service) readOn(ctx context.Context, p *progress) error {
	for abandoned := false; ; {
		stored := p.stored
		events, err := store.All(ctx, s.DB, func(e *Event) []any { return []any{&stored, store.JSON(e)} },
			`SELECT position, event FROM run_events WHERE run_id = ? AND position > ? ORDER BY position`, p.run.ID, p.stored)
		if err != nil {
			return err
		}
		if p.events, p.stored = append(p.events, events...), stored; p.ended() {
			return nil
		}
		if abandoned {
			p.events = append(p.events, interrupted)
			return nil
		}
		// If it is not held, it may have ended since it was read.
		held, err := s.DB.Held(ctx, review.HoldOf(p.run.ID))
		if abandoned = !held; held || err != nil {
			return err
		}
	}
}

func (t *turn) belongsTo(caller workspace.Caller) bool {
	return t.caller.Workspace.ID == caller.Workspace.ID && t.caller.Member.ID == caller.Member.ID
}

// Follow yields a run's events from its first, in as many parts as they come in, until it has ended.
func (s *Service) Follow(ctx context.Context, caller workspace.Caller, runID string) iter.Seq2[[]Event, error] {
	return func(yield func([]Event, error) bool) {
		p, err := s.progress(ctx, caller, runID)
		if err != nil {
			yield(nil, err)
			return
		}
		if p.turn == nil {
			s.followStored(ctx, p, yield)
			return
		}
		for sent := 0; ; sent = len(p.events) {
			grew := p.turn.grew.Next()
			p.turn.mu.Lock()
			p.events = p.turn.events
			p.turn.mu.Unlock()
			if len(p.events) > sent && !yield(p.events[sent:], nil) || p.ended() {
				return
			}
			select {
			case <-grew:
			case <-ctx.Done():
				return
			}
		}
	}
}
