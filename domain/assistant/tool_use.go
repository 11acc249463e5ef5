package assistant

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"stet/domain/assistant/excerpt"
	"stet/domain/assistant/intent"
	"stet/domain/assistant/rewrite"
	"stet/domain/fault"
	"stet/domain/live"
	"stet/domain/llm"
	"stet/domain/ops"
	"stet/domain/review"
)

// use carries out a model's call, and returns what the model is told of it.
func (t *turn) use(ctx context.Context, a *agent, wish llm.ToolCall) (text string, failed bool, err error) {
	call := ops.Call{Operation: wish.Name, Params: ops.Params{}}
	if wish.Problem != "" {
		return wish.Problem, true, t.refuse(call, fault.New(fault.InvalidRequest, "%s", wish.Problem))
	}
	if wish.Name == waitForReview {
		return t.awaitReview(ctx, a, call)
	}
	if err := json.Unmarshal(wish.Arguments, &call.Params); err != nil {
		return "", false, err
	}
	about := stringIn(call, "about")
	t.correct(a, call)
	pageID, write := stringIn(call, "document_id"), call.Operation+arguments(call)
	writes := !slices.Contains(reading, call.Operation)
	if writes && slices.Contains(a.Written, write) {
		repeat := fault.New(fault.InvalidRequest, "that has been done already; go on, or give your reply")
		return repeat.Message, true, t.refuse(call, repeat)
	}
	if err := t.addRunParameters(ctx, a, call, pageID); err != nil {
		return "", false, err
	}
	reply, err := t.call(ctx, call)
	switch {
	case err != nil || reply.Error != nil:
		return reply.content, true, err
	case call.Operation == "query":
		text, err = t.reread(ctx, a, pageID, reply, about)
		return text, false, err
	case !writes:
		for _, found := range reply.Results {
			a.Sources[cmp.Or(found.BlockID, found.DocumentID)] = excerpt.Source{PageID: found.DocumentID, Title: found.Title, BlockID: found.BlockID}
		}
		return reply.content, false, nil
	}
	if a.Written = append(a.Written, write); t.pause == nil {
		a.shadowID = cmp.Or(reply.ShadowID, a.shadowID)
	}
	return reply.brief(), false, nil
}

func stringIn(call ops.Call, name string) (text string) {
	_ = json.Unmarshal(call.Params[name], &text) // if it is absent or no string, the executor says so
	return text
}

// correct makes a model's arguments into those that will run. Its shadow, scope and version are not the model's to choose.
func (t *turn) correct(a *agent, call ops.Call) {
	takes := offered[call.Operation]
	maps.DeleteFunc(call.Params, func(name string, value jsontext.Value) bool {
		blank := value.Kind() == 'n' || string(value) == `""` && (strings.HasSuffix(name, "_id") || name == "cursor")
		return blank || !slices.Contains(takes, name) && (name != "match_text" || !slices.Contains(takes, "block_id"))
	})
	if slices.Contains(takes, "document_id") && call.Params["document_id"] == nil {
		call.Set("document_id", t.run.PageID)
	}
	for _, name := range []string{"block_id", "after_block_id", "before_block_id"} {
		if id := stringIn(call, name); id != "" {
			call.Set(name, strings.Trim(id, "[]"))
		}
	}
	if content := stringIn(call, "content"); content != "" {
		call.Set("content", rewrite.Unwrap(content, t.run.Request))
	}
	if call.Operation == "create" {
		call.Set("title", intent.Title(stringIn(call, "title"), a.Said))
	}
}

// addRunParameters keeps the run's changes to blocks in one shadow, made on the versions that the model read.
func (t *turn) addRunParameters(ctx context.Context, a *agent, call ops.Call, pageID string) error {
	if call.Operation == "list_documents" {
		call.Set("limit", t.Context/200)
	}
	if pageID == "" || slices.Contains(onPages, call.Operation) {
		return nil
	}
	if a.shadowID != "" {
		shadow, err := t.Review.Shadow(ctx, t.caller, a.shadowID)
		if err != nil {
			return err
		}
		if shadow.IsOpen() {
			call.Set("shadow_id", a.shadowID)
		} else {
			a.shadowID = ""
		}
	}
	if call.Operation != "query" {
		call.Set("more", true)
		if version := a.Versions[pageID]; version > 0 {
			call.Set("base_version", version)
		}
	}
	return nil
}

// reread shows the model a page as its own staged changes would leave it.
func (t *turn) reread(ctx context.Context, a *agent, pageID string, reply toolReply, about string) (string, error) {
	stage, err := t.Review.Open(ctx, t.caller, review.Target{PageID: pageID, ShadowID: a.shadowID, Run: t.run})
	if err != nil {
		return "", err
	}
	content, err := stage.Page(ctx)
	if err != nil {
		return "", err
	}
	page := &frozen{pageID, reply.Title, &live.State{Commit: stage.Head.Commit, Page: content}}
	return a.show(page, excerpt.Blocks(content), cmp.Or(about, t.run.Request), t.Context/4), nil
}

// brief is a write's result without the text, which the model has just written itself.
func (r toolReply) brief() string {
	if len(r.Changes) == 0 {
		return "Nothing changed: the page already reads that way."
	}
	changes, _ := json.Marshal(r.Changes[:min(len(r.Changes), 20)]) // they were read from JSON
	if r.DocumentID == "" {
		return fmt.Sprintf("%d changes: %s", len(r.Changes), changes)
	}
	return fmt.Sprintf("%d changes to %q (document_id %s): %s", len(r.Changes), r.Title, r.DocumentID, changes)
}

// awaitReview pauses the run, unless nothing is left for a person to decide.
func (t *turn) awaitReview(ctx context.Context, a *agent, call ops.Call) (text string, failed bool, err error) {
	id := a.shadowID
	if id == "" {
		nothing := fault.New(fault.InvalidRequest, "no edit of this run awaits review")
		return nothing.Message, true, t.refuse(call, nothing)
	}
	if err := t.closeShadow(ctx, a, true); err != nil {
		return "", false, err
	}
	clear(a.Versions)
	shadow, err := t.Review.Shadow(ctx, t.caller, id)
	if err == nil && shadow.IsOpen() {
		t.pause = &pause{ShadowID: id, CallID: t.announce(call), Operation: waitForReview}
		return "", false, nil
	}
	reply, err := readReply(shadow, err)
	t.report(t.announce(call), reply)
	return reply.brief(), false, err
}
