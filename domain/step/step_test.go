package step_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"stet/domain/doc"
	"stet/domain/doc/doctest"
	"stet/domain/fault"
	"stet/domain/step"
)

func typing(from, to int, text string) step.Replace {
	return step.Replace{From: from, To: to, Slice: step.Slice{Content: []*doc.Node{doc.NewText(text, nil)}}}
}

func enter(pos int) step.Replace {
	halves := []*doc.Node{doc.New(doc.Paragraph, nil), doc.New(doc.Paragraph, nil)}
	return step.Replace{From: pos, To: pos, Slice: step.Slice{Content: halves, OpenStart: 1, OpenEnd: 1}, Structure: true}
}

func quote(from, to int) step.ReplaceAround {
	wrapper := step.Slice{Content: []*doc.Node{doc.New(doc.Blockquote, nil)}}
	return step.ReplaceAround{From: from, To: to, GapFrom: from, GapTo: to, Slice: wrapper, Insert: 1, Structure: true}
}

func wantRefusal(t *testing.T, err error, code fault.Code, words string) {
	t.Helper()
	if !fault.Is(err, code) || !strings.Contains(err.Error(), words) {
		t.Errorf("got %v, want %s with %q", err, code, words)
	}
}

// On this page the paragraph takes positions 0 to 6, with the emoji from 2 to 4, and the code 6 to 10.
const refusalPage = "a😀b\n\n```\nxy\n```"

var refusals = map[string]string{
	`{}`:     "must be a list",
	`[null]`: "step 1: there is no step of type",
	`[{"stepType":"docAttr","attr":"a","value":1}]`:                                     `no step of type "docAttr"`,
	`[{"stepType":"replace","from":1,"to":1}`:                                           "malformed JSON",
	`[{"stepType":"replace","from":1.5,"to":2}]`:                                        "from",
	`[{"stepType":"replace","from":1}]`:                                                 `lacks "to"`,
	`[{"stepType":"replace","from":-1,"to":1}]`:                                         "position -1 is outside the page",
	`[{"stepType":"replace","from":2,"to":1}]`:                                          "runs backwards",
	`[{"stepType":"replace","from":3,"to":4}]`:                                          "middle of a character",
	`[{"stepType":"replace","from":0,"to":10}]`:                                         "doc lacks content",
	`[{"stepType":"replace","from":0,"to":1}]`:                                          "does not fit",
	`[{"stepType":"replace","from":1,"to":2,"structure":true}]`:                         "overwrite content",
	`[{"stepType":"replace","from":1,"to":2},{"stepType":"replace","from":10,"to":10}]`: "step 2: position 10 is outside the page",

	inserting(1, `"content":[null]`):                                                                                              "must be nodes",
	inserting(1, `"content":[{"type":"script"}]`):                                                                                 `no node of type "script"`,
	inserting(1, `"content":[{"type":"text","text":"\ud83d"}]`):                                                                   "surrogate",
	inserting(1, `"content":[{"type":"divider"}]`):                                                                                "paragraph cannot hold divider",
	inserting(1, `"content":[{"type":"text","text":"a"}],"openStart":1,"openEnd":1`):                                              "cannot be open",
	inserting(1, `"content":[{"type":"table"}],"openStart":1,"openEnd":1`):                                                        "table cannot be joined to paragraph",
	inserting(7, `"content":[{"type":"text","text":"a","marks":[{"type":"bold"}]}]`):                                              "cannot be marked bold",
	inserting(6, `"content":[{"type":"frontMatter"}]`):                                                                            "doc cannot hold frontMatter",
	inserting(0, `"content":[{"type":"item","content":[{"type":"paragraph"},{"type":"table","content":[{"type":"tableRow"}]}]}]`): "tableRow lacks content",

	`[{"stepType":"replaceAround","from":0,"to":6,"gapFrom":0,"gapTo":6,"insert":1}]`: "outside the slice",
	`[{"stepType":"replaceAround","from":0,"to":6,"gapFrom":1,"gapTo":6,"insert":0}]`: "in one node",
	`[{"stepType":"addMark","from":1,"to":2}]`:                                        "lacks its mark",
	`[{"stepType":"addMark","from":1,"to":3,"mark":{"type":"bold"}}]`:                 "middle of a character",
	`[{"stepType":"removeMark","from":1,"to":2,"mark":{"type":"blink"}}]`:             `no mark of type "blink"`,
	`[{"stepType":"markSet","steps":[{"stepType":"markSet","steps":[]}]}]`:            "only addMark and removeMark",
	`[{"stepType":"addNodeMark","pos":0,"mark":{"type":"bold"}}]`:                     "cannot be marked bold",
	`[{"stepType":"attr","pos":1,"attr":"id","value":"a"}]`:                           "no block or inline node starts at position 1",
	`[{"stepType":"attr","pos":0,"attr":"level","value":1}]`:                          `paragraph has no attribute "level"`,
	`[{"stepType":"attr","pos":0,"attr":"priority","value":"top"}]`:                   "must be one of",
	`[{"stepType":"attr","pos":0,"attr":"id"}]`:                                       `lacks "value"`,
}

func inserting(pos int, slice string) string {
	return fmt.Sprintf(`[{"stepType":"replace","from":%d,"to":%[1]d,"slice":{%s}}]`, pos, slice)
}

func TestRefusalsNameTheCause(t *testing.T) {
	page := doctest.Page(t, refusalPage)
	for data, words := range refusals {
		steps, err := step.Parse([]byte(data))
		if err == nil {
			_, err = steps.Apply(page)
		}
		wantRefusal(t, err, fault.InvalidRequest, words)
	}
	wantPage(t, page, doctest.Page(t, refusalPage))
}

func TestWrappingStopsAtTheDepthLimit(t *testing.T) {
	deepest := doc.New(doc.Paragraph, nil, doc.NewText("deep", nil))
	for range doc.MaxDepth - 3 {
		deepest = doc.New(doc.Blockquote, nil, doc.New(doc.Paragraph, nil), deepest)
	}
	page := doc.New(doc.Doc, nil, doc.New(doc.Paragraph, nil), doc.New(doc.Paragraph, nil), deepest)
	page = apply(t, page, quote(2, page.ContentSize()))
	if err := page.Check(); err != nil {
		t.Fatal(err)
	}
	_, err := quote(0, page.ContentSize()).Apply(page)
	wantRefusal(t, err, fault.TooLarge, "nested")
}

func TestTypingStopsAtTheSizeLimit(t *testing.T) {
	page := doctest.Page(t, "a\n\nb")
	full := apply(t, page, typing(1, 1, strings.Repeat("x", doc.MaxSize-page.Size())))
	end := full.ContentSize() - 1
	_, err := typing(end, end, "x").Apply(full)
	wantRefusal(t, err, fault.TooLarge, "at most")
}

func TestAKeystrokeSharesTheOtherBlocks(t *testing.T) {
	page, caret := doctest.Marked(t, "One\n\n- Tw«»\n\nThree")
	after := apply(t, page, typing(caret.From, caret.To, "o"))
	wantPage(t, after, doctest.Page(t, "One\n\n- Two\n\nThree"))
	if after.Content[0] != page.Content[0] || after.Content[2] != page.Content[2] {
		t.Error("blocks that the step left alone were copied")
	}
}

func TestTouchesIDs(t *testing.T) {
	page := doctest.Page(t, "One\n\nTwo")
	for name, c := range map[string]struct {
		step step.Step
		want bool
	}{
		"typing":              {typing(1, 1, "a"), false},
		"deleting and a join": {step.Replace{From: 2, To: 7}, false},
		"a mark":              {step.AddMark{From: 1, To: 3, Mark: doc.NewMark(doc.Bold, nil)}, false},
		"a priority":          {step.Attr{Name: "priority", Value: "high"}, false},
		"an id":               {step.Attr{Name: "id", Value: "b2"}, true},
		"a split":             {enter(2), true},
		"a pasted block":      {step.Replace{Slice: step.Slice{Content: page.Content[1:]}}, true},
		"a new type": {step.ReplaceAround{
			To: 5, GapFrom: 1, GapTo: 4, Insert: 1, Slice: step.Slice{Content: []*doc.Node{doc.New(doc.Heading, nil)}},
		}, true},
	} {
		got, bad := step.List{c.step}.TouchesIDs(page), apply(t, page, c.step).BadIDs()
		if got != c.want || got != (len(bad) > 0) {
			t.Errorf("%s: got %v, with bad ids at %v", name, got, bad)
		}
	}
	if !(step.List{typing(1, 1, "a")}).TouchesIDs(doc.New(doc.Doc, nil, doc.New(doc.Paragraph, nil))) {
		t.Error("the first word of an empty page makes a block, which needs an id")
	}
}

func TestListsTravelInsideMessages(t *testing.T) {
	type message struct {
		Steps step.List `json:"steps"`
	}
	for _, steps := range []step.List{nil, {enter(2), quote(0, 5)}} {
		var read message
		data, err := json.Marshal(message{steps})
		if err == nil {
			err = json.Unmarshal(data, &read)
		}
		if err != nil {
			t.Fatal(err)
		}
		wantSteps(t, read.Steps, steps)
	}
}

func TestRebaseKeepsTypingInsideOwnNewText(t *testing.T) {
	page, caret := doctest.Marked(t, "We ship«».")
	own := step.List{typing(caret.From, caret.To, " Fday"), typing(caret.From+2, caret.From+2, "ri")}
	over := step.List{typing(1, 3, "They")}
	_, after := step.Rebase(own, over, apply(t, page, over...))
	wantPage(t, after, doctest.Page(t, "They ship Friday."))
}
