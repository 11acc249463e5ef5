package web

import (
	"slices"
	"strings"
	"testing"

	"stet/domain/llm/llmtest"
	"stet/domain/ops"
)

// A model is told of fewer operations than there are. Each of those runs in the chat, and then over HTTP with the arguments as they ran.
func TestEveryOperationOfTheChatIsTheSameOverHTTP(t *testing.T) {
	s, model := newSiteWithModel(t)
	s.Browser("Ana").Form("/settings/assistant/switches", "allow", "all")
	model.Script(llmtest.Say("Hello."))
	s.Ask(s.Ana, "", "hmm", P{"route": "agent"})
	var told []string
	for _, tool := range model.Requests()[0].Tools {
		told = append(told, tool.Function.Name)
	}
	want(t, "tools", slices.Contains(told, "replace_text"), true)
	for _, op := range ops.All() {
		if !slices.Contains(told, op.Name) {
			continue
		}
		page, request := s.sample(op)
		model.Script(llmtest.Use(op.Name, request), llmtest.Say("Done."))
		a := s.Ask(s.Ana, page, "hmm", P{"route": "agent"})
		overHTTP := s.Agent.Op(op.Name, "", decoded(a.deltas("TOOL_CALL_ARGS")).(P))
		if a.last().Outcome.Type == "interrupt" {
			// A whole-page operation has no result until it is confirmed, so compare what it staged.
			staged := decoded(s.Ana.Get("/api/v1/runs/" + a.runID).field("shadows")).([]any)[0].(P)["id"].(string)
			want(t, op.Name, minted.ReplaceAllString(s.Ana.Shadow(staged).field("changes"), "ID"), minted.ReplaceAllString(overHTTP.field("changes"), "ID"))
			s.Resume(s.Ana, a, true)
			continue
		}
		result := a.events[slices.IndexFunc(a.events, func(e event) bool { return e.Type == "TOOL_CALL_RESULT" })].Content
		want(t, op.Name, minted.ReplaceAllString(result, "ID"), minted.ReplaceAllString(strings.TrimSpace(overHTTP.WantStatus(200).Body), "ID"))
	}
}
