package step_test

import (
	"testing"

	"stet/domain/doc"
	"stet/domain/doc/doctest"
	"stet/domain/fault"
	"stet/domain/step"
)

func FuzzSteps(f *testing.F) {
	page := doctest.Page(f, refusalPage+"\n\n- **周五** [a](b) $x$\n  > c\n\n| d | e |\n|-|-|\n\n---")
	bold := doc.NewMark(doc.Bold, nil)
	over := step.List{typing(1, 4, "发布"), enter(2), quote(0, 3)}
	moved := apply(f, page, over...)
	f.Add(over.AppendJSON(nil))
	f.Add(step.List{step.Replace{From: 8, To: 10, Slice: step.Slice{Content: page.Content[1:2], OpenStart: 1}}}.AppendJSON(nil))
	f.Add(step.List{step.MarkSet{step.AddMark{From: 1, To: 20, Mark: bold}, step.RemoveMark{From: 12, To: 13, Mark: bold}}}.AppendJSON(nil))
	f.Add(step.List{step.AddNodeMark{Pos: 17, Mark: bold}, step.Attr{Name: "tags", Value: []string{"a"}}}.AppendJSON(nil))
	for data := range refusals {
		f.Add([]byte(data))
	}

	f.Fuzz(func(t *testing.T, data []byte) {
		steps, err := step.Parse(data)
		if err != nil {
			wantFault(t, err)
			return
		}
		// The server rebases a batch before it knows whether the batch is sound.
		rebased, after := step.Rebase(steps, over, moved)
		wantReplay(t, moved, rebased, after)

		before := page
		for _, s := range steps {
			after, err := s.Apply(before)
			if err != nil {
				wantFault(t, err)
				return
			}
			wantReplay(t, before, step.List{s}, after)
			wantPage(t, apply(t, after, lenient(s.Invert(before))), before)
			if len(before.BadIDs()) == 0 && !(step.List{s}).TouchesIDs(before) && len(after.BadIDs()) > 0 {
				t.Fatalf("%s spoiled an id unnoticed", s.AppendJSON(nil))
			}
			before = after
		}
	})
}

func wantFault(t *testing.T, err error) {
	t.Helper()
	if fault.From(err) == nil {
		t.Fatalf("not a refusal: %v", err)
	}
}

// wantReplay checks that a valid page came out, and that the steps as the log stores them make it again.
func wantReplay(t *testing.T, before *doc.Node, steps step.List, after *doc.Node) {
	t.Helper()
	if err := after.Check(); err != nil {
		t.Fatal(err)
	}
	wantPage(t, apply(t, before, parse(t, string(steps.AppendJSON(nil)))...), after)
}

// As in the editor, an inverse keeps Structure even if its step added content for it to remove.
func lenient(inverse step.Step) step.Step {
	if around, ok := inverse.(step.ReplaceAround); ok {
		around.Structure = false
		return around
	}
	return inverse
}
