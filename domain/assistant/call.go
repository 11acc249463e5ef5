package assistant

import (
	"context"
	"slices"
	"time"

	"github.com/go-json-experiment/json"

	"stet/domain/fault"
	"stet/domain/ops"
	"stet/domain/review"
	"stet/domain/store"
)

// toolReply is a tool's result, and what the assistant reads back from it.
type toolReply struct {
	content string // the JSON

	Error      *fault.Error `json:"error"`
	DocumentID string       `json:"document_id"`
	Title      string       `json:"title"`
	Version    int          `json:"version"`
	ShadowID   string       `json:"shadow_id"`
	BlockCount int          `json:"block_count"`
	Changes    []struct {
		BlockID string `json:"block_id"`
		Kind    string `json:"kind"`
		Status  string `json:"status"`
		Reason  string `json:"reason,omitempty"`
	} `json:"changes"`
	Results   []hit `json:"results"`
	Documents []struct {
		ID    string `json:"id"`
		Title string `json:"title"`
	} `json:"documents"`
}

type hit struct {
	DocumentID string `json:"document_id"`
	Title      string `json:"title"`
	BlockID    string `json:"block_id"`
}

// readReply takes what an operation returned. A refusal is a result too.
func readReply(result any, err error) (reply toolReply, _ error) {
	if refusal := fault.From(err); refusal != nil {
		result = map[string]any{"error": refusal}
	} else if err != nil {
		return reply, err
	}
	content, err := json.Marshal(result)
	if err == nil {
		err = json.Unmarshal(content, &reply)
	}
	reply.content = string(content)
	return reply, err
}

// call runs an operation and reports it. One on a whole page is only staged: it pauses the run, and its result waits for a person.
func (t *turn) call(ctx context.Context, call ops.Call) (toolReply, error) {
	if err := t.watch.Check(ctx); err != nil {
		return toolReply{}, err
	}
	id := t.announce(call)
	result, err := t.execute(ctx, call)
	reply, err := readReply(result, err)
	if err != nil {
		return reply, err
	}
	if t.drawOn(reply); reply.Error == nil || reply.Error.Code != fault.NotFound {
		t.draw(stringIn(call, "document_id"), stringIn(call, "parent_id"))
	}
	if staged, ok := result.(*ops.Result); ok && reply.Error == nil && slices.ContainsFunc(staged.Changes, func(c *review.Change) bool { return c.Kind == review.WholePage }) {
		t.pause = &pause{ShadowID: staged.ShadowID, CallID: id, Operation: call.Operation, Title: staged.Title, Warning: staged.Warning}
	} else {
		t.report(id, reply)
	}
	return reply, nil
}

// execute is not cut short by a stop, so that what is reported is what happened.
func (t *turn) execute(ctx context.Context, call ops.Call) (any, error) {
	began := time.Now()
	defer func() { t.run.ApplyMS += since(began) }()
	return t.Executor.Execute(context.WithoutCancel(ctx), t.caller, call, t.run)
}

// refuse reports a call that was not run.
func (t *turn) refuse(call ops.Call, why error) error {
	reply, err := readReply(nil, why)
	if err == nil {
		t.report(t.announce(call), reply)
	}
	return err
}

func (t *turn) announce(call ops.Call) (id string) {
	id = store.NewID()
	t.emit(Event{Type: toolStart, CallID: id, CallName: call.Operation}, Event{Type: toolArgs, CallID: id, Delta: arguments(call)}, Event{Type: "TOOL_CALL_END", CallID: id})
	return id
}

func arguments(call ops.Call) string {
	text, _ := json.Marshal(call.Params, json.Deterministic(true)) // each was valid JSON when it was set
	return string(text)
}

func (t *turn) report(callID string, reply toolReply) {
	pages := map[string]bool{}
	for _, found := range reply.Results {
		pages[found.DocumentID] = true
	}
	gist := Gist{reply.Title, len(reply.Changes) + reply.BlockCount + len(pages) + len(reply.Documents), reply.Error}
	t.emit(Event{Type: toolResult, MessageID: store.NewID(), CallID: callID, Role: "tool", Content: reply.content, Gist: gist})
}
