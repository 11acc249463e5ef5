package planner

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/go-json-experiment/json"

	"stet/domain/doc/doctest"
	"stet/domain/fault"
	"stet/domain/markdown"
)

func FuzzPlan(f *testing.F) {
	const source = "# Plan\n\nShip **Friday**, 周五发布。\n\n- one\n  - two\n\n|a|b|\n|-|-|\n|c|d|\n\n```\ncode\n```"
	for _, request := range []string{
		`Replace "Friday" with "Monday"; insert "x" after "one"; delete "two"`, "把「周五」改成「周一」；把「two」移到「Plan」前面",
		`turn "one" into a heading`, `merge "one" and "two"`, `split "Ship" at "Friday"`, `tag "c" with urgent`, `move "code" to the top`, "delete this",
	} {
		f.Add(request, source, false)
		f.Add(request, source, true)
	}
	f.Fuzz(func(t *testing.T, text, source string, selection bool) {
		request := Parse(text, selection)
		content, err := markdown.Parse(source)
		if request == nil || err != nil || !utf8.ValidString(text) {
			return
		}
		page := Page{Title: "Plan", Content: content.WithIDs(doctest.IDs("b"))}
		if selection {
			page.Scope, page.Selected = []string{"b1"}, strings.TrimSpace(page.Content.Content[0].OwnText())
		}
		calls, _, err := request.Plan(page)
		if err != nil && fault.From(err) == nil {
			t.Fatalf("the refusal has no code: %v", err)
		}
		if _, err := json.Marshal(calls); err != nil {
			t.Fatalf("the plan cannot be sent: %v", err)
		}
	})
}
