// Package assistant owns the built-in agent: it sends a request down the route for
// its intent, runs operations through the executor, and records what happened as events.
//
// It may import any other package of the domain.
package assistant

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"time"

	"stet/domain/assistant/intent"
	"stet/domain/assistant/planner"
	"stet/domain/comment"
	"stet/domain/fault"
	"stet/domain/live"
	"stet/domain/llm"
	"stet/domain/ops"
	"stet/domain/review"
	"stet/domain/store"
	"stet/domain/workspace"
)

// DefaultContext is how many tokens a model is taken to hold, its reply included.
const DefaultContext = 16_384

// maxWithModel is how many of one member's runs may be waiting on the model at once.
const maxWithModel = 8

// Parts are what the assistant works with.
type Parts struct {
	DB        *store.DB
	Workspace *workspace.Service
	Live      *live.Service
	Comments  *comment.Service
	Review    *review.Service
	Executor  *ops.Executor
	Models    *llm.Service
	Context   int           // 0 means DefaultContext
	RunTime   time.Duration // 0 means DefaultRunTime
}

// Service starts runs and lets them be followed.
type Service struct {
	Parts
	serving context.Context

	stopElsewhere  func(runID string)
	tellErased     func(pageIDs []string)
	tellGrown      func(struct{})
	grownElsewhere store.Bell

	mu       sync.Mutex
	running  map[string]*turn
	resuming sync.Mutex
	done     sync.WaitGroup
	erased   sync.Map // the ids of pages deleted for good, for the runs that were under way then
}

// New makes the service. When serving ends, so does every wait for a model.
func New(serving context.Context, parts Parts) *Service {
	parts.Context, parts.RunTime = cmp.Or(parts.Context, DefaultContext), cmp.Or(parts.RunTime, DefaultRunTime)
	go planner.Prepare()
	s := &Service{Parts: parts, serving: serving, running: map[string]*turn{}}
	s.share()
	return s
}

// Start freezes a request's context and begins its run, which outlives ctx. It
// returns the run's id. Sending a request again with the same ids starts nothing.
func (s *Service) Start(ctx context.Context, person workspace.Caller, request Request) (string, error) {
	t, err := s.newTurn(ctx, person, request)
	if err != nil {
		return "", err
	}
	found := intent.Find(request.Text, intent.Context{
		Page: t.page != nil, Blank: t.page != nil && len(t.page.Page.Body()) == 0, Selection: request.Scope != nil, OtherPages: len(request.Extras.PageIDs) > 0,
	})
	if request.Route != "" {
		found = intent.Intent{Kind: intent.Agent}
	} else if request.Extras.ThreadID != "" {
		found = intent.Intent{Kind: intent.Rewrite} // comments often read like questions
	}
	t.run.Intent, t.run.Route = string(found.Kind), found.Kind.Route()

	s.mu.Lock()
	defer s.mu.Unlock()
	if request.RunID != "" {
		if repeat, err := s.isRepeat(ctx, s.DB, t.run); repeat || err != nil {
			return t.run.ID, err
		}
	}
	busy := 0
	for _, other := range s.running {
		if other.asked.Member.ID == person.Member.ID && other.asked.UsesModel() {
			busy++
		}
	}
	if t.run.UsesModel() && busy >= maxWithModel {
		return "", fault.New(fault.RateLimited, "you have %d runs under way; wait for one to end, or stop it", busy)
	}
	if s.DB.Shared() {
		claimed, err := t.claim(ctx, func(tx *store.Tx) (bool, error) {
			repeat, err := s.isRepeat(ctx, tx, t.run) // sent to two servers at once
			return !repeat, err
		})
		if !claimed {
			return t.run.ID, err
		}
	}
	s.launch(t, func(ctx context.Context) error { return t.answer(ctx, found) })
	return t.run.ID, nil
}

// launch is called with the lock held.
func (s *Service) launch(t *turn, job func(context.Context) error) {
	ctx, stop := context.WithCancelCause(s.serving)
	t.asked, t.stop, s.running[t.run.ID] = *t.run, stop, t
	s.done.Go(func() {
		defer stop(nil)
		t.work(ctx, job)
	})
}

// isRepeat is called with the lock held.
func (s *Service) isRepeat(ctx context.Context, q store.Querier, run *review.Run) (bool, error) {
	earlier, err := store.All(ctx, q, func(r *review.Run) []any { return []any{&r.Member.ID, &r.SessionID, &r.Request, &r.ParentID} },
		`SELECT member_id, session_id, request, parent_id FROM runs WHERE id = ?`, run.ID)
	if t := s.running[run.ID]; t != nil {
		earlier = append(earlier, t.asked)
	}
	if err != nil || len(earlier) == 0 {
		return false, err
	}
	if e := earlier[0]; e.Member.ID != run.Member.ID || e.SessionID != run.SessionID || e.Request != run.Request || e.ParentID != run.ParentID {
		return false, fault.New(fault.InvalidRequest, "another run has the id %q; send a new runId", run.PublicID())
	}
	return true, nil
}

// Retry sends one of the caller's requests again, on the page as it is now.
func (s *Service) Retry(ctx context.Context, person workspace.Caller, runID string) error {
	p, err := s.progress(ctx, person, runID)
	if err == nil {
		_, err = s.Start(ctx, person, requestOf(p.run))
	}
	return err
}

var errStopped = errors.New("stopped by its person")

// Stop ends one of the caller's runs, if it is waiting on the model. What it has staged stays for review.
func (s *Service) Stop(ctx context.Context, person workspace.Caller, runID string) error {
	p, err := s.progress(ctx, person, runID)
	if p.turn != nil {
		p.turn.stop(errStopped)
	} else if err == nil {
		s.stopElsewhere(p.run.ID)
	}
	return err
}

func (s *Service) stopHere(runID string) {
	// The lock may be held by one who waits for the database, which is waiting for this.
	go func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		if t := s.running[runID]; t != nil {
			t.stop(errStopped)
		}
	}()
}

// IsRunning reports whether a run is under way, on any server.
func (s *Service) IsRunning(ctx context.Context, runID string) (bool, error) {
	s.mu.Lock()
	here := s.running[runID] != nil
	s.mu.Unlock()
	if here {
		return true, nil
	}
	return s.DB.Held(ctx, review.HoldOf(runID))
}

// Wait returns once every run has ended.
func (s *Service) Wait() { s.done.Wait() }
