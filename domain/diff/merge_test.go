package diff_test

import (
	"strings"
	"testing"

	"stet/domain/diff"
	"stet/domain/doc"
	"stet/domain/doc/doctest"
	"stet/domain/markdown"
)

// version reads paragraphs that are parted by " / " and each begin with their id, as in "a: One / b: Two".
func version(t *testing.T, text string) *doc.Node {
	t.Helper()
	var blocks []*doc.Node
	for part := range strings.SplitSeq(text, " / ") {
		id, source, _ := strings.Cut(part, ":")
		block := doctest.Page(t, strings.TrimSpace(source)).Content[0]
		blocks = append(blocks, block.WithHead(block.Head().WithAttr("id", id)))
	}
	return doc.New(doc.Doc, nil, blocks...)
}

func written(page *doc.Node) string {
	var parts []string
	for _, block := range page.Content {
		parts = append(parts, strings.TrimSpace(block.ID()+": "+markdown.FormatBlocks([]*doc.Node{block})))
	}
	return strings.Join(parts, " / ")
}

// Undo is the same merge with the sides swapped, so each story is told both ways: as accepting
// the edit from `read` to `proposed`, and as undoing the edit from `proposed` to `read`.
func TestMergeKeepsWhatAPersonDidMeanwhile(t *testing.T) {
	const friday, monday = "a: Ship on Friday at noon. / b: End", "a: Ship on Monday at noon. / b: End"
	const without = "b: End"
	for _, story := range []struct {
		name, read, proposed, now, want string
		conflict                        diff.Conflict
	}{
		{"left it alone", friday, monday, friday, monday, ""},
		{"changed other words", friday, monday, "a: Ship on Friday at ten. / b: End", "a: Ship on Monday at ten. / b: End", ""},
		{"changed the next word", friday, monday, "a: Ship on Friday by noon. / b: End", "a: Ship on Monday by noon. / b: End", ""},
		{"typed on without a space", "a: By Friday.", "a: By Monday.", "a: By Friday.Or not", "a: By Monday.Or not", ""},
		{"made other words bold", friday, monday, "a: **Ship** on Friday at noon. / b: End", "a: **Ship** on Monday at noon. / b: End", ""},
		{"made it a heading", friday, monday, "a: ## Ship on Friday at noon. / b: End", "a: ## Ship on Monday at noon. / b: End", ""},
		{"made it a list item", friday, monday, "a: - Ship on Friday at noon. / b: End", "a: - Ship on Monday at noon. / b: End", ""},
		{"changed other characters", "a: 周五中午发布", "a: 周一中午发布", "a: 周五中午正式发布", "a: 周一中午正式发布", ""},
		{"made the same edit", friday, monday, monday, monday, ""},
		{"typed beside words that go", "a: Call Mei now", "a: Call now", "a: Call Mei right now", "a: Call right now", ""},
		{"typed before the last word, which goes", "a: Call Mei", "a: Call", "a: Call back Mei", "a: Call back", ""},
		{"added the same words and more", "a: Ship it", "a: Ship it today", "a: Ship it today please", "a: Ship it today please", ""},
		{"added the first of the same words", "a: Ship it", "a: Ship it today please", "a: Ship it today", "a: Ship it today please", ""},
		{"changed the same number", "a: 保留三十天", "a: 保留三天", "a: 保留四十天", "", diff.Edited},
		{"changed the same words", friday, monday, "a: Ship on Tuesday at noon. / b: End", "", diff.Edited},
		{"changed the same characters", "a: 周五发布", "a: 周一发布", "a: 周三发布", "", diff.Edited},
		{"typed inside words that go", "a: One two three four", "a: One four", "a: One two and three four", "", diff.Edited},
		{"gave it another type too", "a: One", "a: # One", "a: > One", "", diff.Edited},
		{"typed in a block that goes", friday, without, "a: Ship on Friday at noon. Really. / b: End", "", diff.Edited},
		{"typed under an item that goes", "a: - One / b: End", without, "a: - One\n  - mine / b: End", "", diff.Edited},
		{"deleted a block that changes", friday, monday, without, "", diff.Gone},
		{"deleted a block that goes", friday, without, without, without, ""},
		{"moved it", friday, monday, "b: End / a: Ship on Friday at noon.", "b: End / a: Ship on Monday at noon.", ""},
		{"moved a block that goes", friday, without, "b: End / a: Ship on Friday at noon.", without, ""},
		{"pressed Enter at its start and end", friday, monday, "x: / a: Ship on Friday at noon. / y: / b: End", "x: / a: Ship on Monday at noon. / y: / b: End", ""},
		{"split it behind the words", friday, monday, "a: Ship on Friday / x: at noon. / b: End", "a: Ship on Monday / x: at noon. / b: End", ""},
		{"split it before the words", friday, monday, "a: Ship / x: on Friday at noon. / b: End", "", diff.Edited},
		{"split a block that goes", friday, without, "a: Ship / x: on Friday at noon. / b: End", "", diff.Edited},
		{"joined the next to it", friday, monday, "a: Ship on Friday at noon. End", "a: Ship on Monday at noon. End", ""},
		{"joined it to the one before", "b: Go. / a: Friday", "b: Go. / a: Monday", "b: Go. Friday", "", diff.Gone},
		{"removed the anchor", "a: A / b: B / c: C", "a: A / b: B / n: New / c: C", "a: A / c: C", "a: A / n: New / c: C", ""},
		{"removed all before it", "a: A / c: C", "a: A / n: New / c: C", "c: C", "n: New / c: C", ""},
		{"removed every neighbour", "a: A", "a: A / n: New", "x: Mine", "x: Mine / n: New", ""},
	} {
		t.Run(story.name, func(t *testing.T) {
			read, proposed := version(t, story.read), version(t, story.proposed)
			accept := diff.Compare(read, proposed).Changes()
			var undo []diff.Change
			for _, c := range diff.Compare(proposed, read).Changes() {
				undo = append(undo, c.Inverse())
			}
			for way, changes := range map[string][]diff.Change{"accept": accept, "undo": undo} {
				page, want := doc.NewOutline(version(t, story.now)), story.want
				if story.conflict != "" {
					want = written(page.Page())
				}
				conflicts := diff.Compare(read, proposed).Merge(page, changes, nil)
				if got := written(page.Page()); len(conflicts) != 1 || conflicts[0] != story.conflict || got != want {
					t.Errorf("%s: got %q with %q, want %q with %q", way, got, conflicts, want, story.conflict)
				}
			}
		})
	}
}

func TestAConflictHoldsBackOnlyItsOwnChange(t *testing.T) {
	pair := diff.Compare(version(t, "a: One / b: Two"), version(t, "a: Uno / b: Dos"))
	page := doc.NewOutline(version(t, "a: Eins / b: Two"))
	conflicts := pair.Merge(page, pair.Changes(), nil)
	if got := written(page.Page()); got != "a: Eins / b: Dos" || conflicts[0] != diff.Edited || conflicts[1] != "" {
		t.Errorf("got %q with %q", got, conflicts)
	}
}

func TestARowDoesNotLandUnderOtherColumns(t *testing.T) {
	const table = "|h|i|\n|-|-|\n|a|b|"
	pair := diff.Compare(doctest.Page(t, table), doctest.Page(t, table+"\n|c|d|"))
	widened := doctest.Page(t, "|h|new|i|\n|-|-|-|\n|a||b|")
	page := doc.NewOutline(widened)
	if conflicts := pair.Merge(page, pair.Changes(), nil); conflicts[0] != diff.Misplaced || !page.Page().Equal(widened) {
		t.Errorf("got %q with %q", markdown.Format(page.Page()), conflicts)
	}
}
