package diff_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"stet/domain/diff"
	"stet/domain/doc"
	"stet/domain/doc/doctest"
	"stet/domain/markdown"
)

// FuzzMerge takes three Markdown sources as a page, an agent's version and a person's. The seed makes the person's further edits.
func FuzzMerge(f *testing.F) {
	f.Add("# Plan\n\nShip **Friday**.\n\n- a\n- b", "# Plan\n\nShip Monday.\n\n- b\n  - a", "Plan\n\nWe ship **Friday**.\n\n- a\n- c\n- b", uint64(1))
	f.Add("|a|b|\n|-|-|\n|周五|d|", "|a|b|\n|-|-|\n|周一|d|\n|e|f|", "> |a|b|\n> |-|-|\n> |周五|$g$|", uint64(2))
	f.Add("---\na: b\n---\n> [!tip] c[^1]\n\n[^1]: d\n\n```\ne\n```", "c ![f](g)\n\n```go\ne h\n```", "---\na: c\n---\n> c\n\n---", uint64(3))
	f.Fuzz(func(t *testing.T, baseSource, agentSource, personSource string, seed uint64) {
		read := func(source string, like *doc.Node, ids string) *doc.Node {
			page, err := markdown.Parse(source)
			if err != nil {
				t.Skip()
			}
			body := page.Body()
			return page.WithContent(append(diff.Align(like.Body(), body), page.Content[len(body):]...)).WithIDs(doctest.IDs(ids))
		}
		base := read(baseSource, doctest.Page(t, ""), "b")
		proposed := read(agentSource, base, "a")
		pair := diff.Compare(base, proposed)
		tr := trial{t, rand.New(rand.NewPCG(seed, 4)), base, proposed, pair, pair.Changes()}

		all, _ := tr.merge(pair, base, tr.changes, nil)
		wantSame(t, "accepting all", all, proposed)
		person := newAuthor(tr.Rand, "person")
		edited := person.edit(read(personSource, base, "p"), tr.IntN(4))
		if edited.Check() != nil {
			t.Skip() // a random edit passed a limit
		}
		accepted, made := tr.merge(pair, edited, tr.changes, nil)
		if err := accepted.Check(); err != nil {
			t.Fatal(err)
		}
		for _, word := range person.words {
			if strings.Count(accepted.PlainText(), word) < strings.Count(edited.PlainText(), word) {
				t.Errorf("accepting lost %s:\n%s\nbecame\n%s", word, outline(edited), outline(accepted))
			}
		}
		undone, _ := tr.undo(edited, accepted, accepted, made)
		wantSame(t, "undoing", undone, edited)
	})
}
