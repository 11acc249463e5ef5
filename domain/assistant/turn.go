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
	release func() // set if it was claimed
	grew    store.Bell

	mu      sync.Mutex
	events  []Event
	unsaved bool
}

var failed = Event{Type: runError, Message: "The server failed, and its log says why.", Code: "internal"}

func (t *turn) work(ctx context.Context, job func(context.Context) error) {
	tooSlow := fault.New(fault.TooLarge, "the run took more than %v minutes and was stopped; ask for less at once", t.RunTime.Minutes())
	ctx, cancel := context.WithTimeoutCause(ctx, t.RunTime, tooSlow)
	defer cancel()
	ctx, t.watch = t.whileAdmitted(ctx)
	t.emit(Event{Type: runStarted, Protocol: protocol, ThreadID: t.run.SessionID, RunID: t.run.ID, ParentRunID: t.run.PublicParentID()})
	if t.DB.Shared() {
		go t.keepSharing(ctx)
	}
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
	if t.emit(last); t.release != nil {
		t.release()
	}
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

// saver returns a write of the run as it stands, with its events.
func (t *turn) saver(last ...Event) func(*store.Tx) error {
	run, events, pause := *t.run, append(slices.Clip(t.events), last...), t.pause
	return func(tx *store.Tx) error {
		if err := run.Save(tx); err != nil {
			return err
		}
		if kept, err := t.saveEvents(tx, &run, events); !kept || err != nil {
			return err
		}
		if pause == nil || len(last) == 0 || last[0].Type != runFinished {
			return nil
		}
		return tx.Exec(`INSERT INTO run_pauses VALUES (?, ?, ?, '')`, run.ID, pause.ShadowID, store.JSON(pause))
	}
}

// saveEvents stores those that are not yet. Text is joined, and the last row's position says how many events are covered.
func (t *turn) saveEvents(tx *store.Tx, run *review.Run, events []Event) (kept bool, err error) {
	ctx := context.Background()
	// Another server may just have erased a page.
	if err := t.DB.CatchUp(ctx); err != nil {
		return false, err
	}
	if erased, err := t.anyErased(ctx, tx, run.Extras.Drawn); err != nil {
		return false, err
	} else if erased {
		return false, forget(tx, run)
	}
	saved, err := store.One(ctx, tx, nil, store.Column[int], `SELECT COALESCE(MAX(position), 0) FROM run_events WHERE run_id = ?`, run.ID)
	joined := joinText(events[min(saved, len(events)):])
	for i := 0; i < len(joined) && err == nil; i++ {
		err = tx.Exec(`INSERT INTO run_events VALUES (?, ?, ?)`, run.ID, len(events)-len(joined)+i+1, store.JSON(joined[i]))
	}
	t.tellGrown(struct{}{})
	return true, err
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
	t.grew.Ring()
}

func since(began time.Time) float64 { return float64(time.Since(began).Microseconds()) / 1000 }
