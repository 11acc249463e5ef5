package assistant

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"sync"
	"time"

	"stet/domain/fault"
	"stet/domain/llm"
	"stet/domain/review"
	"stet/domain/store"
	"stet/domain/workspace"
)

// DefaultRunTime is how long a run may take.
const DefaultRunTime = 10 * time.Minute

// unsavedLife is how long a run that could not be stored can still be followed to its error.
const unsavedLife = time.Minute

// turn is a run while it is going on.
type turn struct {
	*Service
	Parts
	caller  workspace.Caller
	run     *review.Run
	asked   review.Run // the run as it began, for others to read while run changes
	page    *frozen    // the open one, or nil
	pages   []*frozen  // with those that were added
	earlier []llm.Message
	began   time.Time
	stop    context.CancelCauseFunc
	watch   *workspace.Watch
	model   *llm.Model
	pause   *pause // set if the run ends by waiting for a person

	mu      sync.Mutex
	events  []Event
	grew    chan struct{}
	saved   int // how many of the events are on disk
	unsaved bool
}

var failed = Event{Type: runError, Message: "The server failed, and its log says why.", Code: "internal"}

func (t *turn) work(ctx context.Context, job func(context.Context) error) {
	tooSlow := fault.New(fault.TooLarge, "the run took more than %v minutes and was stopped; ask for less at once", t.RunTime.Minutes())
	ctx, cancel := context.WithTimeoutCause(ctx, t.RunTime, tooSlow)
	defer cancel()
	ctx, t.watch = t.whileAdmitted(ctx)
	t.emit(Event{Type: runStarted, ThreadID: t.run.SessionID, RunID: t.run.ID, ParentRunID: t.run.PublicParentID()})
	last := t.ending(ctx, recovering(ctx, job))
	t.run.TotalMS = since(t.began)
	last.Timestamp = int64(store.Now())

	// The end is announced only once the whole run is on disk.
	linger := time.Duration(0)
	if err := t.DB.Write(context.WithoutCancel(ctx), t.saver(last)); err != nil {
		slog.Error("a run could not be stored", "run", t.run.ID, "error", err)
		t.mu.Lock()
		t.unsaved, last, linger = true, failed, unsavedLife
		t.mu.Unlock()
	}
	t.emit(last)
	time.AfterFunc(linger, func() {
		t.Service.mu.Lock()
		defer t.Service.mu.Unlock()
		delete(t.running, t.run.ID)
	})
}

func recovering(ctx context.Context, job func(context.Context) error) (err error) {
	defer fault.Catch(&err)
	return job(ctx)
}

func (t *turn) ending(ctx context.Context, err error) Event {
	last := Event{Type: runFinished, ThreadID: t.run.SessionID, RunID: t.run.ID}
	if err != nil && ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	switch refusal := fault.From(err); {
	case errors.Is(err, errStopped):
		last.Outcome = &Outcome{Type: cancelled}
	case errors.Is(err, context.Canceled):
		return interrupted
	case refusal != nil:
		return Refused(refusal)
	case err != nil:
		slog.Error("a run failed", "run", t.run.ID, "error", err)
		return failed
	case t.pause != nil:
		last.Outcome = &Outcome{Type: "interrupt", Interrupts: []Interrupt{t.pause.interrupt()}}
	}
	return last
}

// checkpoint has what has happened so far stored, so that a crash leaves it in the conversation. Nobody waits for that.
func (t *turn) checkpoint() { t.DB.Later(t.saver()) }

// saver returns a write of the run as it stands, with the events that are not yet stored.
func (t *turn) saver(last ...Event) func(*store.Tx) error {
	run, from, events, pause := *t.run, t.saved, append(slices.Clone(t.events[t.saved:]), last...), t.pause
	t.saved = len(t.events)
	return func(tx *store.Tx) error {
		if err := run.Save(tx); err != nil {
			return err
		}
		if run.DrewOn(t.isErased) {
			return forget(tx, &run)
		}
		for i, event := range joinText(events) {
			if err := tx.Exec(`INSERT INTO run_events VALUES (?, ?, ?)`, run.ID, from+i, store.JSON(event)); err != nil {
				return err
			}
		}
		if pause == nil || len(last) == 0 || last[0].Type != runFinished {
			return nil
		}
		return tx.Exec(`INSERT INTO run_pauses VALUES (?, ?, ?, '')`, run.ID, pause.ShadowID, store.JSON(pause))
	}
}

func (t *turn) emit(events ...Event) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, event := range events {
		if event.Timestamp == 0 {
			event.Timestamp = int64(store.Now())
		}
		t.events = append(t.events, event)
	}
	close(t.grew)
	t.grew = make(chan struct{})
}

func since(began time.Time) float64 { return float64(time.Since(began).Microseconds()) / 1000 }
