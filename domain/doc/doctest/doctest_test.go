package doctest_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"stet/domain/doc"
	"stet/domain/doc/doctest"
)

func TestMarkedGivesPositionsAndLeavesNoTrace(t *testing.T) {
	for _, c := range []struct {
		marked, plain string
		want          doctest.Span
	}{
		{"# Go\n\nOn «Friday».", "# Go\n\nOn Friday.", doctest.Span{From: 8, To: 14}},
		{"- 🙂«a\n- **b»c**", "- 🙂a\n- **bc**", doctest.Span{From: 4, To: 10}},
		{"a «**b.**» c", "a **b.** c", doctest.Span{From: 3, To: 5}},
		{"«»", "", doctest.Span{From: 1, To: 1}},
	} {
		page, span := doctest.Marked(t, c.marked)
		if span != c.want || !page.Equal(doctest.Page(t, c.plain)) {
			t.Errorf("%q: got %v in %s, want %v", c.marked, span, page.AppendJSON(nil), c.want)
		}
	}
}

func TestRandomPagesAreValidAndUseEveryBlockType(t *testing.T) {
	missing := doc.BlockTypes()
	r := rand.New(rand.NewPCG(1, 1))
	for range 300 {
		page := doctest.Random(r, doctest.IDs("b"))
		if err := page.Check(); err != nil || len(page.BadIDs()) > 0 {
			t.Fatalf("%v in %s", err, page.AppendJSON(nil))
		}
		for _, block := range page.Content {
			for _, n := range append([]*doc.Node{block}, block.Children()...) {
				missing = slices.DeleteFunc(missing, func(name string) bool { return name == n.BlockType() })
			}
		}
	}
	if len(missing) > 0 {
		t.Errorf("no page had %v", missing)
	}
}
