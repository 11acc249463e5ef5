// Package assistant owns the built-in agent: it finds a request's intent, plans
// operations, runs them through the executor, and records what happened as events.
//
// It may import any other package of the domain.
package assistant

import (
	"cmp"
	"context"
	"regexp"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"stet/domain/fault"
	"stet/domain/live"
	"stet/domain/ops"
	"stet/domain/review"
	"stet/domain/store"
	"stet/domain/workspace"
)

// MaxRequest is the most characters in one message to the assistant.
const MaxRequest = 32_000

var runID = regexp.MustCompile(`^[\w-]{0,80}$`)

// Service starts runs and lets them be followed.
type Service struct {
	db        *store.DB
	workspace *workspace.Service
	live      *live.Service
	review    *review.Service
	executor  *ops.Executor

	mu      sync.Mutex
	running map[string]*turn
	done    sync.WaitGroup
}

// New makes the service.
func New(db *store.DB, workspaces *workspace.Service, pages *live.Service, reviews *review.Service, executor *ops.Executor) *Service {
	return &Service{db: db, workspace: workspaces, live: pages, review: reviews, executor: executor, running: map[string]*turn{}}
}

// Request is a person's message with its context.
type Request struct {
	SessionID, RunID, MessageID string // the last two are made if empty
	Text                        string
	PageID                      string
	Scope                       []string // nil for the whole page
	Mode                        review.Mode
}

// Start freezes a request's context and begins its run, which outlives ctx. It
// returns the run's id. Sending a request again with the same ids starts nothing.
func (s *Service) Start(ctx context.Context, person workspace.Caller, request Request) (string, error) {
	began := time.Now()
	if !person.MayAsk() {
		return "", fault.New(fault.Forbidden, "an agent cannot start the assistant; call the operations yourself")
	}
	if err := request.check(); err != nil {
		return "", err
	}
	self, err := s.workspace.Assistant(ctx, person)
	if err != nil {
		return "", err
	}
	t := &turn{Service: s, caller: person, began: began, grew: make(chan struct{})}
	t.caller.Agent = self
	t.run = request.newRun(t.caller)
	if request.PageID != "" {
		_, err := s.workspace.Page(ctx, person, request.PageID)
		if err == nil {
			t.page, err = s.live.Head(ctx, request.PageID)
		}
		if err != nil {
			return "", err
		}
	}

	s.mu.Lock()
	defer s.mu.Unlock()
	if request.RunID != "" {
		if repeat, err := s.isRepeat(ctx, person, t.run); repeat || err != nil {
			return t.run.ID, err
		}
	}
	t.asked = *t.run
	s.running[t.run.ID] = t
	s.done.Go(func() { t.work(context.WithoutCancel(ctx)) })
	return t.run.ID, nil
}

func (s *Service) isRepeat(ctx context.Context, person workspace.Caller, run *review.Run) (bool, error) {
	earlier, err := s.review.Run(ctx, person, run.ID)
	if t := s.running[run.ID]; t != nil {
		earlier, err = &t.asked, nil
	}
	switch {
	case fault.Is(err, fault.NotFound):
		return false, nil
	case err == nil && (earlier.Member.ID != run.Member.ID || earlier.SessionID != run.SessionID || earlier.Request != run.Request):
		err = fault.New(fault.InvalidRequest, "another run has the id %q; send a new runId", run.ID)
	}
	return err == nil, err
}

func (r Request) check() error {
	switch {
	case strings.TrimSpace(r.Text) == "":
		return fault.New(fault.InvalidRequest, "the message is empty; say what to do")
	case !utf8.ValidString(r.Text + r.SessionID + r.MessageID + strings.Join(r.Scope, "")):
		return fault.New(fault.InvalidRequest, "the message is not valid UTF-8")
	case utf8.RuneCountInString(r.Text) > MaxRequest:
		return fault.New(fault.TooLarge, "a message holds at most %d characters; shorten it", MaxRequest)
	case r.Mode != "" && r.Mode != review.ModeReview && r.Mode != review.ModeAuto:
		return fault.New(fault.InvalidRequest, `mode must be "review" or "auto"`)
	case !runID.MatchString(r.RunID):
		return fault.New(fault.InvalidRequest, "runId must be up to 80 letters, digits, dashes or underscores")
	case r.SessionID == "" || max(len(r.SessionID), len(r.MessageID)) > 200:
		return fault.New(fault.InvalidRequest, "threadId and a message's id must have 1 to 200 characters")
	}
	return nil
}

func (r Request) newRun(caller workspace.Caller) *review.Run {
	run := review.NewRun(caller)
	run.ID, run.SessionID, run.MessageID = cmp.Or(r.RunID, run.ID), r.SessionID, cmp.Or(r.MessageID, run.MessageID)
	run.Request, run.PageID, run.Scope, run.Mode = r.Text, r.PageID, r.Scope, cmp.Or(r.Mode, review.ModeReview)
	return run
}

// Wait returns once every run has ended.
func (s *Service) Wait() { s.done.Wait() }
