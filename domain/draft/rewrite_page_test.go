package draft_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"stet/domain/diff"
	"stet/domain/doc"
	"stet/domain/doc/doctest"
	"stet/domain/draft"
	"stet/domain/markdown"
)

func rewritten(t *testing.T, page *doc.Node, content string) *doc.Node {
	t.Helper()
	d := draft.New(page, doctest.IDs("n"))
	if err := d.RewritePage(content); err != nil {
		t.Fatal(err)
	}
	return d.Page()
}

func TestAPagesOwnMarkdownChangesNothing(t *testing.T) {
	for seed := range uint64(1000) {
		page := doctest.Random(rand.New(rand.NewPCG(seed, 1)), doctest.IDs("b"))
		if got := rewritten(t, page, markdown.Format(page)); !got.Equal(page) {
			t.Fatalf("seed %d: %v", seed, diff.Compare(page, got).Changes())
		}
	}
}

func TestAWordEditedInMarkdownChangesOnlyItsBlock(t *testing.T) {
	for seed := range uint64(1000) {
		page := doctest.Random(rand.New(rand.NewPCG(seed, 2)), doctest.IDs("b"))
		if !strings.Contains(page.PlainText(), "review") {
			continue
		}
		got := rewritten(t, page, strings.Replace(markdown.Format(page), "review", "audit", 1))
		changes := diff.Compare(page, got).Changes()
		if len(changes) != 1 || changes[0].Kind != diff.Update || strings.Count(markdown.Format(got), "audit") == 0 {
			t.Errorf("seed %d: %v", seed, changes)
		}
	}
}
