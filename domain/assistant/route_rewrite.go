package assistant

import (
	"context"
	"fmt"
	"maps"
	"strings"

	"stet/domain/assistant/excerpt"
	"stet/domain/assistant/intent"
	"stet/domain/assistant/rewrite"
	"stet/domain/fault"
	"stet/domain/llm"
	"stet/domain/ops"
	"stet/domain/review"
)

// rewrite edits blocks in one model call, and gives the model one chance to mend a reply that cannot be used.
func (t *turn) rewrite(ctx context.Context, found intent.Intent) error {
	if err := t.caller.CheckEdit(); err != nil {
		return err
	}
	task := &rewrite.Task{Request: t.run.Request, Action: found.Action, Selected: t.run.Extras.Selected}
	if err := task.Show(t.page.Page, t.run.Scope, t.Context/4); err != nil {
		return err
	}
	system, text, schema := task.Prompt()
	request := llm.Request{
		System: system, Messages: []llm.Message{{Role: llm.User, Text: text}}, Schema: schema, MaxTokens: max(llm.DefaultMaxTokens, 2*excerpt.Tokens(text)),
	}
	for mended := false; ; mended = true {
		// The reply as it was written: a fence tells whether it is code.
		var reply strings.Builder
		if _, err := t.ask(ctx, request, func(text string) { reply.WriteString(text) }); err != nil {
			return err
		}
		calls, err := task.Calls(reply.String())
		if err == nil && len(calls) == 0 {
			t.say(wording(t.run.Request).noChange)
			return nil
		}
		var call ops.Call
		if err == nil {
			call = t.onPage(calls)
			if task.Left > 0 {
				call.Set("allowed_block_ids", task.ShownIDs())
			}
			if err = t.try(ctx, call); mended || !mendable(err) {
				return t.stageRewrite(ctx, call, task, len(calls), found.WholePage)
			}
		}
		if mended || !mendable(err) {
			return err
		}
		request.Messages = append(request.Messages, llm.Message{Role: llm.Assistant, Text: reply.String() + " "},
			llm.Message{Role: llm.User, Text: "That could not be used: " + err.Error() + ". Reply again, with all of the JSON."})
	}
}

func (t *turn) try(ctx context.Context, call ops.Call) error {
	call.Params = maps.Clone(call.Params)
	call.Set("dry_run", true)
	_, err := t.execute(ctx, call)
	return err
}

// mendable tells a slip from a reply that reached for what it may not have, and from what no reply can cure.
func mendable(err error) bool {
	return fault.Is(err, fault.ModelFailed) || fault.Is(err, fault.InvalidRequest) || fault.Is(err, fault.BlockNotFound) ||
		fault.Is(err, fault.TextNotFound) || fault.Is(err, fault.AmbiguousMatch)
}

func (t *turn) stageRewrite(ctx context.Context, call ops.Call, task *rewrite.Task, edits int, wholePage bool) error {
	// Nobody asked for the whole page to change, so if most of it does, somebody must look.
	sweeping := t.run.Mode == review.ModeAuto && t.run.Scope == nil && !wholePage && edits > max(3, len(task.Page)/2)
	if sweeping {
		t.run.Mode = review.ModeReview
	}
	reply, err := t.call(ctx, call)
	if err != nil || reply.Error != nil {
		return err
	}
	if sweeping {
		t.say(wording(t.run.Request).sweeping)
	}
	if task.Left > 0 {
		t.say(fmt.Sprintf(wording(t.run.Request).partly, len(task.Shown), len(task.Shown)+task.Left))
	}
	return nil
}
