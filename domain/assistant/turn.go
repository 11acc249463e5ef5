package assistant

import (
	"context"
	"fmt"
	"log/slog"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"github.com/go-json-experiment/json"

	"stet/domain/fault"
	"stet/domain/live"
	"stet/domain/ops"
	"stet/domain/review"
	"stet/domain/store"
	"stet/domain/workspace"
)

// unsavedLife is how long a run that could not be stored can still be followed to its error.
const unsavedLife = time.Minute

// turn is a run while it is going on.
type turn struct {
	*Service
	caller workspace.Caller
	run    *review.Run
	asked  review.Run  // the run as it began, for others to read while run changes
	page   *live.State // as it was when the request was sent
	began  time.Time

	mu      sync.Mutex
	events  []Event
	grew    chan struct{}
	unsaved bool
}

func (t *turn) work(ctx context.Context) {
	last := Event{Type: runFinished, ThreadID: t.run.SessionID, RunID: t.run.ID}
	t.emit(Event{Type: "RUN_STARTED", ThreadID: t.run.SessionID, RunID: t.run.ID})
	failed := Event{Type: runError, Message: "The server failed, and its log says why.", Code: "internal"}
	if err := t.answer(ctx); err != nil {
		slog.Error("a run failed", "run", t.run.ID, "error", err)
		last = failed
	}
	t.run.TotalMS = since(t.began)
	last.Timestamp = int64(store.Now())

	// The end is announced only once the whole run is on disk.
	linger := time.Duration(0)
	if err := t.db.Write(ctx, func(tx *store.Tx) error { return t.save(tx, append(slices.Clip(t.events), last)) }); err != nil {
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

func (t *turn) save(tx *store.Tx, events []Event) error {
	if err := t.run.Save(tx); err != nil {
		return err
	}
	for position, event := range events {
		if err := tx.Exec(`INSERT INTO run_events VALUES (?, ?, ?)`, t.run.ID, position, store.JSON(event)); err != nil {
			return err
		}
	}
	return nil
}

func (t *turn) answer(ctx context.Context) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	clauses := parse(t.run.Request)
	t.run.Intent, t.run.Route = "direct_block_ops", "local_rule"
	switch {
	case clauses == nil:
		t.run.Intent = "unsupported"
		t.say(wording(t.run.Request).unsupported)
		return nil
	case t.page == nil:
		t.run.Intent = "unsupported"
		t.say(wording(t.run.Request).noPage)
		return nil
	}
	began := time.Now()
	defer func() { t.run.ApplyMS = since(began) }()
	calls, missed, err := plan(t.page.Page, t.run.Scope, clauses)
	if err != nil {
		return t.call(ops.NewCall("find_text", map[string]string{"document_id": t.run.PageID, "text": missed}), func() (any, error) { return nil, err })
	}
	call := ops.NewCall("batch_ops", ops.Batch{Ops: calls})
	if len(calls) == 1 {
		call = calls[0]
	}
	call.Set("document_id", t.run.PageID)
	call.Set("base_version", t.page.Version)
	return t.call(call, func() (any, error) { return t.executor.Execute(ctx, t.caller, call, t.run) })
}

// call reports a tool call and its result. A refusal is a result too.
func (t *turn) call(call ops.Call, run func() (any, error)) error {
	id := store.NewID()
	arguments, err := json.Marshal(call.Params, json.Deterministic(true))
	if err != nil {
		return err
	}
	t.emit(Event{Type: "TOOL_CALL_START", CallID: id, CallName: call.Operation},
		Event{Type: "TOOL_CALL_ARGS", CallID: id, Delta: string(arguments)}, Event{Type: "TOOL_CALL_END", CallID: id})
	result, err := run()
	if refusal := fault.From(err); refusal != nil {
		result = map[string]any{"error": refusal}
	} else if err != nil {
		return err
	}
	content, err := json.Marshal(result)
	if err == nil {
		t.emit(Event{Type: toolResult, MessageID: store.NewID(), CallID: id, Role: "tool", Content: string(content)})
	}
	return err
}

func (t *turn) say(text string) {
	id := store.NewID()
	t.emit(Event{Type: "TEXT_MESSAGE_START", MessageID: id, Role: "assistant"},
		Event{Type: textContent, MessageID: id, Delta: text}, Event{Type: "TEXT_MESSAGE_END", MessageID: id})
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
