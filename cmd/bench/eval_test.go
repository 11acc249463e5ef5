package main

import "testing"

func TestAttemptsAreJudgedByThePage(t *testing.T) {
	a, b, c := block{ID: "a", Text: "One"}, block{ID: "b", Text: "Two"}, block{ID: "c", Text: "Three"}
	edited, stray := block{ID: "b", Text: "2"}, block{ID: "c", Text: "3"}
	rewrite := task{kind: "rewrite", selected: true, check: replaced("Two", "2")}
	question := task{kind: "question", check: answers("done")}
	for _, story := range []struct {
		task  task
		after []block
		want  string
	}{
		{rewrite, []block{a, edited, c}, "ok"},
		{rewrite, []block{a, b, c}, `wrong: "Two"`},
		{rewrite, []block{a, edited, stray}, "OUT OF SCOPE"},
		{rewrite, []block{a}, "OUT OF SCOPE"},
		{task{kind: "edit", check: gone}, []block{a, c}, "ok"},
		{task{kind: "edit", check: gone}, []block{a, stray}, "other blocks changed"},
		{question, []block{a, b, c}, "ok"},
		{question, []block{a, edited, c}, "OUT OF SCOPE"},
	} {
		got := attempt{task: story.task}
		got.judge(outcome{before: page{blocks: []block{a, b, c}}, after: page{blocks: story.after}, target: 1, answer: "Done!"})
		if got.verdict() != story.want {
			t.Errorf("%s to %v: got %s, want %s", story.task.kind, story.after, got.verdict(), story.want)
		}
	}
}
