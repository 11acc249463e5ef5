package assistant

import (
	"context"
	"time"

	"stet/domain/assistant/intent"
	"stet/domain/assistant/planner"
	"stet/domain/fault"
	"stet/domain/ops"
)

// answer takes the one route for an intent. A route that fails says so, and never falls through to another.
func (t *turn) answer(ctx context.Context, found intent.Intent) error {
	switch found.Kind {
	case intent.Exact:
		return t.editExactly(ctx, found.Exact)
	case intent.Unsupported:
		t.say(wording(t.run.Request).lacks[found.Lacks])
		return nil
	}
	switch err := t.connect(ctx); {
	case fault.Is(err, fault.NoModel):
		t.say(wording(t.run.Request).noModel)
		return nil
	case err != nil:
		return err
	case found.Kind == intent.Rewrite:
		return t.rewrite(ctx, found)
	case found.Kind == intent.Question:
		return t.answerQuestion(ctx, found)
	}
	return t.startAgent(ctx)
}

func (t *turn) editExactly(ctx context.Context, request planner.Request) error {
	began := time.Now()
	calls, missed, err := request.Plan(planner.Page{Title: t.page.title, Content: t.page.Page, Scope: t.run.Scope, Selected: t.run.Extras.Selected})
	t.run.ApplyMS += since(began)
	if err != nil {
		return t.refuse(ops.NewCall("find_text", map[string]string{"document_id": t.page.id, "text": missed}), err)
	}
	_, err = t.call(ctx, t.onPage(calls))
	return err
}

// onPage makes one call of some, on the page as it was frozen.
func (t *turn) onPage(calls []ops.Call) ops.Call {
	call := calls[0]
	if len(calls) > 1 {
		call = ops.NewCall("batch_ops", ops.Batch{Ops: calls})
	}
	call.Set("document_id", t.page.id)
	call.Set("base_version", t.page.Version)
	return call
}
