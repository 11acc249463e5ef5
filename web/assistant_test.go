package web

import (
	"encoding/json"
	"maps"
	"net/http"
	"strings"
	"testing"

	"stet/domain/store"
	"stet/domain/workspace"
)

type event struct {
	Type, RunID, Content, Delta, ToolCallName, Code, Message string
	Outcome                                                  struct {
		Type       string
		Interrupts []struct{ ID, Reason string }
	}
}

// answer is a run's stream.
type answer struct {
	*reply
	runID  string
	events []event
	tool   result // of its last tool call
}

func (s *site) Ask(c *client, page, text string, props P) answer {
	s.t.Helper()
	forwarded := P{"document_id": page}
	maps.Copy(forwarded, props)
	return s.StartRun(c, P{"forwardedProps": forwarded, "messages": []P{{"id": "m1", "role": "user", "content": text}}})
}

// Resume answers the interrupt that a run ended with.
func (s *site) Resume(c *client, paused answer, approved bool) answer {
	s.t.Helper()
	return s.StartRun(c, P{"resume": []P{{"interruptId": paused.last().Outcome.Interrupts[0].ID, "status": "resolved", "payload": P{"approved": approved}}}})
}

func (a answer) last() event { return a.events[len(a.events)-1] }

// deltas joins what the events of one type streamed.
func (a answer) deltas(kind string) (text string) {
	for _, e := range a.events {
		if e.Type == kind {
			text += e.Delta
		}
	}
	return text
}

func (a answer) said() string { return a.deltas("TEXT_MESSAGE_CONTENT") }

func (s *site) StartRun(c *client, input P) answer {
	s.t.Helper()
	a := answer{runID: store.NewID()}
	input["threadId"], input["runId"] = "thread", a.runID
	a.reply = c.Post("/api/v1/runs", input)
	for line := range strings.Lines(a.Body) {
		var e event
		if data, ok := strings.CutPrefix(line, "data: "); ok && json.Unmarshal([]byte(data), &e) == nil {
			a.events = append(a.events, e)
		}
		if e.Type != "TOOL_CALL_RESULT" {
			continue
		}
		if a.tool = (result{}); json.Unmarshal([]byte(e.Content), &a.tool) != nil {
			s.t.Errorf("a tool's result is not JSON: %s", e.Content)
		}
	}
	return a
}

func TestExactRequests(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	for _, c := range [][3]string{
		{"A\n\nC\n\nE", `Replace "A" with "B"; insert "D" after "C"; delete "E"`, "B\n\nC\n\nD"},
		{"甲\n\n丙\n\n戊", `把「甲」替换为「乙」；在「丙」后插入「丁」；删除「戊」。`, "乙\n\n丙\n\n丁"},
		{"A **pager** or pager\n\n- pager", `Please replace all “pager” with “phone”.`, "A **phone** or phone\n\n- phone"},
		{"A cat, a category", `change 'cat' to 'dog'`, "A dog, a category"},
		{"Two colours", `replace "olour" with "olor"`, "Two colors"},
		{"Don't panic", `replace 'Don't' with 'Do not'`, "Do not panic"},
		{"a; b, and c", `replace "a; b, and" with "x" and then delete "c"`, "x"},
		{"Ship on Friday.", `insert "early" after "Ship"`, "Ship early on Friday."},
		{"Ship on Friday.", `Add ", or Monday" after "Friday"`, "Ship on Friday, or Monday."},
		{"See [docs](/a) now", `insert "here" after "docs"`, "See [docs](/a) here now"},
		{"Ship on Friday.", `insert "next" before "Friday"`, "Ship on next Friday."},
		{"Ship it very soon now.", `delete "very", delete "now"`, "Ship it soon."},
		{"周五发布新版本。", `请在“周五”后面加上“下午”，然后删掉“新”`, "周五下午发布版本。"},
		{"说「好」吧", `将『「好」』改成『行』`, "说行吧"},
		{"- [x] Pack\n- Leave", `insert "Lock *up*" after "Pack"`, "- [x] Pack\n- [ ] Lock \\*up\\*\n- Leave"},
		{"## Plan\n\nThe Plan is good.", `insert "Intro" after "Plan"`, "## Plan\n\nIntro\n\nThe Plan is good."},
		{"Ship on Friday.", `replace "Friday" with "Monday"; insert "Rest." after "Ship on Friday."`, "Ship on Monday.\n\nRest."},
		{"A", "1. insert \"B\" after \"A\"\n2. insert \"C\" after \"B\"", "A\n\nB\n\nC"},
		{"```\nx = 1\n```", "replace `1` with `2`", "```\nx = 2\n```"},
	} {
		page := s.Page(c[0])
		a := s.Ask(s.Ana, page, c[1], nil)
		if !a.tool.RequiresReview {
			t.Errorf("%s: %s", c[1], a.Body)
			continue
		}
		s.WantPage(page, c[0])
		s.Ana.Accept(a.tool.ShadowID).OK()
		s.WantPage(page, c[2])
	}
}

func TestARequestThatIsNotExactChangesNothing(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	page := s.Page("Ship A on Friday.\n\nShip B.")
	for _, request := range []string{
		`Don't delete "A"`, `不要删除「A」`, `Should I delete "A"?`, `delete "A"?`, `删除「A」吗`, `delete "A" unless it is needed`,
		`replace "A" with "B" in the first paragraph`, `delete "A" and polish the rest`, `delete "A`, `delete ""`, `polish this page`,
	} {
		a, where := s.Ask(s.Ana, page, request, P{"mode": "auto"}), "Settings"
		if strings.Contains(request, "删除") {
			where = "设置"
		}
		want(t, request, each(a.events, func(e event) string { return e.Type }), "RUN_STARTED TEXT_MESSAGE_START TEXT_MESSAGE_CONTENT TEXT_MESSAGE_END RUN_FINISHED")
		a.WantText(`"protocolVersion":"1.0"`)
		s.Ana.Get("/api/v1/runs/"+a.runID).WantText(`"model_calls":0`, "--model-url", where)
	}
	for request, code := range map[string]string{
		`replace "A" with "C"; delete "on Fryday"`: "text_not_found", `replace "A" with "C"; insert "x" after "Ship"`: "ambiguous_match",
	} {
		refusal := s.Ask(s.Ana, page, request, P{"mode": "auto"}).tool.Error
		want(t, request, []any{refusal.Code, len(refusal.Candidates) > 0}, []any{code, true})
	}
	s.Ana.Op("document_info", page, nil).WantText(`"version":1,`, `"open_shadow_ids":[]`)
}

func TestModeAutoAppliesAtOnceAndCanBeUndone(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	page := s.Page("Ship Friday.")
	a := s.Ask(s.Ana, page, `replace "Friday" with "Monday"`, P{"mode": "auto"})
	want(t, "result", []any{a.tool.RequiresReview, a.tool.Version, statuses(a.tool.Changes), a.tool.RunID}, []any{false, 2, "accepted", a.runID})
	s.WantPage(page, "Ship Monday.")
	s.Restart()
	s.Ana.Undo(a.runID).OK()
	s.WantPage(page, "Ship Friday.")
}

func TestTheAssistantKeepsToSelectionLocksAndRights(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	page := s.Page("x one\n\nx two")
	scope := P{"allowed_block_ids": []string{s.BlockID(page, "x two")}, "mode": "auto"}
	want(t, "outside", s.Ask(s.Ana, page, `delete "one"`, scope).tool.Error.Code, "block_target_out_of_scope")
	s.Ask(s.Ana, page, `replace "x" with "y"`, scope)
	s.Ana.Op("update_block", page, P{"match_text": "one", "locked": true}).OK()
	want(t, "locked", s.Ask(s.Ana, page, `delete "one"`, P{"mode": "auto"}).tool.Error.Code, "block_locked")
	want(t, "viewer", s.Ask(s.Member("Vic", workspace.Viewer), page, `delete "two"`, P{"mode": "auto"}).tool.Error.Code, "forbidden")
	s.Ask(s.Agent, page, `delete "two"`, nil).WantError("forbidden", "assistant")
	s.Ask(s.Ana, page, `delete "two"`, P{"mode": "now"}).WantError("invalid_request", "mode")
	s.Ask(s.Ana, "nope", `delete "two"`, nil).WantError("not_found", "nope")
	s.WantPage(page, "x one\n\ny two")
}

func TestARunIsRecordedAndCanBeReplayedHarmlessly(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	page := s.Page("a")
	input := P{
		"threadId": "thread", "runId": "run-1", "forwardedProps": P{"document_id": page, "mode": "auto"},
		"messages": []P{{"id": "m1", "role": "user", "content": []P{{"type": "text", "text": `replace "a" with "a a"`}}}},
	}
	first := s.Ana.Post("/api/v1/runs", input).WantStatus(http.StatusOK)
	want(t, "buffering", first.Header.Get("X-Accel-Buffering"), "no")
	s.Restart()
	want(t, "the replay", s.Ana.Post("/api/v1/runs", input).Body, first.Body)
	s.WantPage(page, "a a")
	s.Member("Mei", workspace.Editor).Post("/api/v1/runs", input).WantError("invalid_request", "new runId")

	var facts struct {
		Member        struct{ Name string }
		Intent, Route string
		SessionID     string   `json:"session_id"`
		MessageID     string   `json:"message_id"`
		ModelMS       *float64 `json:"model_ms"`
		ApplyMS       float64  `json:"apply_ms"`
		TotalMS       float64  `json:"total_ms"`
		Messages      []struct{ Role string }
	}
	if err := json.Unmarshal([]byte(s.Ana.Get("/api/v1/runs/run-1").WantText("base_json", "steps_json").Body), &facts); err != nil {
		t.Fatal(err)
	}
	want(t, "facts", []any{facts.Member.Name, facts.Intent, facts.Route, facts.SessionID, facts.MessageID, *facts.ModelMS, len(facts.Messages)},
		[]any{"Ana", "direct_block_ops", "local_rule", "thread", "m1", 0.0, 2})
	want(t, "times", facts.ApplyMS > 0 && facts.TotalMS >= facts.ApplyMS, true)
	s.Browser("Ana").Get("/runs/run-1/stream").WantText("data: <section", "1 change accepted", "event: ended")
}
