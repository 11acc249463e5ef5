package web

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"stet/domain/llm/llmtest"
	"stet/domain/workspace"
)

func newSiteWithModel(t *testing.T, configure ...func(*Config)) (*site, *llmtest.Server) {
	t.Helper()
	t.Parallel()
	model := llmtest.New(t)
	return newSite(t, append(configure, func(c *Config) { c.Model = model.Config() })...), model
}

// rewrites is a reply that gives blocks, by number, new text.
func rewrites(numbersAndTexts ...any) llmtest.Reply {
	edits := []P{}
	for rest := numbersAndTexts; len(rest) > 0; rest = rest[2:] {
		edits = append(edits, P{"block": rest[0], "starts_with": "", "action": "rewrite", "text": rest[1]})
	}
	return llmtest.JSON(P{"edits": edits})
}

func (s *site) Selecting(page string, texts ...string) P {
	var ids []string
	for _, text := range texts {
		ids = append(ids, s.BlockID(page, text))
	}
	return P{"allowed_block_ids": ids, "mode": "auto"}
}

func lastSent(model *llmtest.Server) string {
	sent := model.Requests()
	return sent[len(sent)-1].Text()
}

func wantIn(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if bare, absent := strings.CutPrefix(part, "!"); strings.Contains(text, bare) == absent {
			t.Errorf("want %s in %.3000s", part, text)
		}
	}
}

func TestWhatWrapsAReplyNeverLandsInAPage(t *testing.T) {
	s, model := newSiteWithModel(t)
	const nine = "Doors open at nine."
	for _, c := range [][3]string{
		{"shorten this", "<think>cut it</think>```json\n{\"text\": \"Doors open at nine.\"}\n```", nine},
		{"shorten this", "<think>cut it</think>\n```\nDoors open at nine.\n```", nine},
		{"shorten this", `Perhaps {"text": "Nine."}? No.</think>{"text": "Doors open at nine."}`, nine},
		{"shorten this", "Cut the future tense.\n</think>\n\nDoors open at nine.", nine},
		{"shorten this", `{"text": "End with ` + "`</think>`" + `."}`, "End with `</think>`."},
		{"shorten this", "```markdown\nDoors open at nine.\n```", nine},
		{"shorten this", "Sure! {\"text\": \"```text\\nDoors open at nine.\\n```\"} Anything else?", nine},
		{"shorten this", "Here is a shorter version:\n\nDoors open at nine.", nine},
		{"shorten this", `[{"id": 1, "content": "[1] Doors open at nine."}]`, nine},
		{"make this a code block", `{"text": "` + "```\\nopen(9)\\n```" + `"}`, "```\nopen(9)\n```"},
		{"rewrite it in Go", "```go\nopen(9)\n```", "```go\nopen(9)\n```"},
		{"continue writing", `{"text": "The doors will open at nine. Come early."}`, "The doors will open at nine.\n\nCome early."},
		{"continue writing", `{"text": "Come early."}`, "The doors will open at nine.\n\nCome early."},
	} {
		page := s.Page("The doors will open at nine.")
		model.Script(llmtest.Reply{Text: c[1], Chunk: 3})
		s.Ask(s.Ana, page, c[0], s.Selecting(page, "The doors will open at nine."))
		s.WantPage(page, c[2])
	}
}

func TestARewriteKeepsToItsSelection(t *testing.T) {
	s, model := newSiteWithModel(t)
	const before = "- [x] one\n- two\n\nsecret three"
	page := s.Page(before)
	selection := s.Selecting(page, "one", "two")
	for _, reply := range []llmtest.Reply{
		rewrites(1, "One", 3, "Three"),
		rewrites(1, "One", s.BlockID(page, "secret three"), "Three"),
		llmtest.Say(`{"edits": [{"block": 2, "starts_with": "secret three", "action": "delete", "text": ""}]}`),
		llmtest.Say(`{"edits": [{"block": 3, "action": "insert_after", "text": "Four"}]}`),
	} {
		model.Script(reply)
		want(t, reply.Text, s.Ask(s.Ana, page, "polish", selection).tool.Error.Code, "block_target_out_of_scope")
	}
	wantIn(t, lastSent(model), "[1] - [x] one", "!secret")
	s.Ana.Op("document_info", page, nil).WantText(`"version":1,`, `"open_shadow_ids":[]`)

	selection["mode"] = "review"
	model.Script(llmtest.Say(`{"edits": [{"block": 2, "starts_with": "one", "action": "rewrite", "text": "One"}, {"block": 2, "text": "- Two"}]}`))
	a := s.Ask(s.Ana, page, "润色", selection)
	s.WantPage(page, before)
	s.Ana.Accept(a.tool.ShadowID).OK()
	s.WantPage(page, "- [x] One\n- Two\n\nsecret three")
	s.Ana.Get("/api/v1/runs/" + a.runID).WantText(`"intent":"model_block_ops","route":"model","model":"scripted","model_calls":1,"input_tokens":10,"output_tokens":5`)
}

func TestAModelGetsOneChanceToMendAndLeavesNothingHalfDone(t *testing.T) {
	s, model := newSiteWithModel(t)
	page := s.Page("a\n\nb")
	auto := P{"mode": "auto"}
	broken := llmtest.Say(`{"edits": [{"block": 1, "text": "A"}, {"block": 2, "te`)
	for name, c := range map[string]struct {
		script []llmtest.Reply
		code   string
	}{
		"prose, twice":     {[]llmtest.Reply{llmtest.Say("A\n\nB"), llmtest.Say("Done! I changed both.")}, "model_failed"},
		"broken, twice":    {[]llmtest.Reply{broken, broken}, "model_failed"},
		"an unknown block": {[]llmtest.Reply{rewrites(1, "A", 9, "B"), rewrites(1, "A", 9, "B")}, "block_not_found"},
		"a cut stream":     {[]llmtest.Reply{{Text: rewrites(1, "A").Text, Cut: true}}, "model_failed"},
		"out of room":      {[]llmtest.Reply{{Text: rewrites(1, "A").Text, Finish: "length"}}, "model_failed"},
		"a refused key":    {[]llmtest.Reply{{Status: http.StatusUnauthorized}}, "model_failed"},
	} {
		model.Script(c.script...)
		last := s.Ask(s.Ana, page, "polish this page", auto).last()
		want(t, name, []string{last.Type, last.Code}, []string{"RUN_ERROR", c.code})
	}
	want(t, "a viewer", s.Ask(s.Member("Vic", workspace.Viewer), page, "polish this page", auto).last().Code, "forbidden")
	s.Ana.Op("document_info", page, nil).WantText(`"version":1,`, `"open_shadow_ids":[]`)

	model.Script(rewrites(9, "A"), rewrites(1, "A"))
	s.Ask(s.Ana, page, "polish this page", auto)
	wantIn(t, lastSent(model), "could not be used", "block 9")
	s.WantPage(page, "A\n\nb")
}

func TestAnEchoIsNoAnswer(t *testing.T) {
	s, model := newSiteWithModel(t)
	page := s.Page("One.\n\nTwo.")
	for request, echo := range map[string]llmtest.Reply{"continue writing": llmtest.Say("One. Two."), "shorten this page": rewrites(1, "One.", 2, "Two.")} {
		model.Script(echo, echo)
		wantIn(t, s.Ask(s.Ana, page, request, P{"mode": "auto"}).last().Message, "only repeated")
	}
	s.WantPage(page, "One.\n\nTwo.")
}

func TestRowsItemsAndCodeKeepTheirShapeInARewrite(t *testing.T) {
	s, model := newSiteWithModel(t)
	page := s.Page("| h | i |\n| --- | --- |\n| a | b |\n\n3. c\n4. d\n   - e\n\n```go\nf\n```")
	model.Script(rewrites(2, "| A | B |", 4, "4. D", 6, "```\nF\n```"))
	s.Ask(s.Ana, page, "polish this page", P{"mode": "auto"})
	wantIn(t, lastSent(model), "[1] | h | i |\n[2] | a | b |\n[3] 3. c\n")
	s.WantPage(page, "| h | i |\n| --- | --- |\n| A | B |\n\n3. c\n4. D\n   - e\n\n```go\nF\n```")
}

func TestARewriteIsMergedWithWhatWasTypedMeanwhile(t *testing.T) {
	s, model := newSiteWithModel(t)
	page := s.Page("We ship thw thing on Friday.")
	model.Script(llmtest.Reply{From: func(llmtest.Request) llmtest.Reply {
		s.Ana.Op("replace_text", page, P{"find": "Friday", "replace": "Monday"})
		return llmtest.Say("We ship the thing on Friday.")
	}})
	s.Ask(s.Ana, page, "fix the spelling", P{"mode": "auto"})
	s.WantPage(page, "We ship the thing on Monday.")
}

func TestModeAutoHoldsBackImagesAndUnaskedSweeps(t *testing.T) {
	s, model := newSiteWithModel(t)
	page := s.Page("a\n\nb\n\nc\n\nd")
	model.Script(rewrites(1, "A", 2, "B", 3, "C", 4, "D"))
	wantIn(t, s.Ask(s.Ana, page, "fix the typo", P{"mode": "auto"}).said(), "waits for your review")
	s.WantPage(page, "a\n\nb\n\nc\n\nd")

	model.Script(rewrites(1, "A", 2, "b ![x](https://example.org/x.png)"))
	a := s.Ask(s.Ana, page, "polish this page", P{"mode": "auto"})
	want(t, "statuses", statuses(a.tool.Changes), "accepted pending")
	browser := s.Browser("Ana")
	for _, path := range []string{"/d/" + page + "?shadow=" + a.tool.ShadowID, "/d/" + page + "/review?shadow=" + a.tool.ShadowID, "/reviews/" + a.tool.ShadowID, "/runs/" + a.runID + "?step=2"} {
		wantIn(t, browser.Get(path).Body, `!src="https://example.org`)
	}
}

func TestALongPageIsCutToFitAndThatIsSaid(t *testing.T) {
	s, model := newSiteWithModel(t, func(c *Config) { c.ModelContext = 2048 })
	var text strings.Builder
	for i := range 300 {
		fmt.Fprintf(&text, "Paragraph %d is about nothing much.\n\n", i+1)
	}
	page := s.Page(text.String() + "The zebra sleeps.")
	model.Script(rewrites(1, "First."), rewrites(200, "Unseen."), llmtest.Say("It sleeps."))
	wantIn(t, s.Ask(s.Ana, page, "polish this page", nil).said(), "of the 301 blocks fit")
	want(t, "an unseen block", s.Ask(s.Ana, page, "polish this page", nil).tool.Error.Code, "block_target_out_of_scope")
	s.Ask(s.Ana, page, "What does this page say about the zebra?", nil)
	wantIn(t, lastSent(model), "The zebra sleeps.", "!Paragraph 200 ")
}
