package diff_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"stet/domain/diff"
	"stet/domain/doc"
	"stet/domain/doc/doctest"
)

var trials = flag.Int("trials", 400, "random trials of each property")

// author edits pages at random, and remembers the words that it wrote.
type author struct {
	*rand.Rand
	name  string
	newID doc.NewID
	words []string
}

func newAuthor(r *rand.Rand, name string) *author {
	return &author{Rand: r, name: name, newID: doctest.IDs(name)}
}

func (a *author) word() *doc.Node {
	a.words = append(a.words, fmt.Sprintf("%s%dx", a.name, len(a.words)))
	return doc.NewText(" "+a.words[len(a.words)-1]+" ", nil)
}

func (a *author) edit(page *doc.Node, times int) *doc.Node {
	for range times {
		o := doc.NewOutline(page)
		blocks := slices.Collect(o.Root.Descendants())
		if len(blocks) == 0 {
			o.Insert(a.block(o.Root.End()), o.Root.End())
		} else {
			a.editBlock(o, blocks[a.IntN(len(blocks))], blocks[a.IntN(len(blocks))])
		}
		page = o.Page().WithIDs(a.newID)
	}
	return page
}

func (a *author) editBlock(o *doc.Outline, b, other *doc.Block) {
	own, at := b.Own(), []doc.Place{other.Before(), other.Behind(), other.End()}[a.IntN(3)]
	switch a.IntN(8) {
	case 0:
		o.Remove(b)
	case 1:
		if n := a.block(at); at.Takes(n.Type) {
			o.Insert(n, at)
		}
	case 2:
		if at.Takes(b.Type()) && !b.Holds(at.Parent) {
			o.Move(b, at)
		}
	case 3:
		o.SetOwn(b, own.WithHead(own.Head().WithAttr("tags", []string{a.name})))
	case 4:
		if head := own.Head(); head.Type == doc.Paragraph || head.Type == doc.Heading {
			text := doc.New(doc.Paragraph, nil, head.Content...)
			shapes := []*doc.Node{text, doc.New(doc.Heading, nil, head.Content...), doc.New(doc.Item, nil, text), doc.New(doc.Blockquote, nil, text)}
			o.SetOwn(b, shapes[a.IntN(len(shapes))].WithMetaOf(own))
		}
	default:
		if texts := slices.Clone(own.Textblocks()); len(texts) > 0 {
			i := a.IntN(len(texts))
			texts[i] = a.editText(texts[i])
			o.SetOwn(b, own.WithTextblocks(texts))
		}
	}
}

func (a *author) block(at doc.Place) *doc.Node {
	n := doc.New(doc.Paragraph, nil, a.word())
	switch {
	case at.Parent.Type() == doc.Table:
		cells := slices.Clone(at.Parent.First.Node().Content)
		cells[0] = doc.New(doc.TableCell, nil, n.Content...)
		n = doc.New(doc.TableRow, nil, cells...)
	case a.IntN(3) == 0:
		n = doc.New(doc.Item, nil, n, doc.New(doc.Item, nil, doc.New(doc.Paragraph, nil, a.word())))
	}
	return n.WithIDs(a.newID)
}

// editText adds a word, replaces some, or makes some bold, cutting only at spaces.
func (a *author) editText(textblock *doc.Node) *doc.Node {
	var pieces []*doc.Node
	for _, n := range textblock.Content {
		if n.Type != doc.Text {
			pieces = append(pieces, n)
		}
		for piece := range strings.SplitAfterSeq(n.Text, " ") {
			pieces = append(pieces, doc.NewText(piece, n.Marks))
		}
	}
	from := a.IntN(len(pieces) + 1)
	to := min(len(pieces), from+a.IntN(3))
	if textblock.Type.Code || a.IntN(5) > 0 {
		return textblock.WithContent(slices.Replace(pieces, from, to, a.word()))
	}
	for i := from; i < to; i++ {
		pieces[i] = pieces[i].WithMarks(pieces[i].Marks.With(doc.NewMark(doc.Bold, nil)))
	}
	return textblock.WithContent(pieces)
}

type trial struct {
	*testing.T
	*rand.Rand
	base, proposed *doc.Node
	pair           diff.Pair
	changes        []diff.Change
}

func forTrials(t *testing.T, check func(trial)) {
	t.Parallel()
	for seed := range *trials {
		r := rand.New(rand.NewPCG(uint64(seed), 4))
		base := doctest.Random(r, doctest.IDs("b"))
		proposed := newAuthor(r, "agent").edit(base, 1+r.IntN(6))
		pair := diff.Compare(base, proposed)
		check(trial{t, r, base, proposed, pair, pair.Changes()})
		if t.Failed() {
			t.Fatalf("seed %d, changes %v\nbase:\n%s\nproposed:\n%s", seed, pair.Changes(), outline(base), outline(proposed))
		}
	}
}

func outline(page *doc.Node) string {
	var lines strings.Builder
	for b := range doc.NewOutline(page).Root.Descendants() {
		fmt.Fprintf(&lines, "%s%s %s %q %v\n", strings.Repeat("  ", b.Depth()), b.ID, b.Node().BlockType(), b.Text(), b.Node().Tags())
	}
	return lines.String()
}

func wantSame(t *testing.T, what string, got, want *doc.Node) {
	t.Helper()
	if !doc.EqualNodes(got.Body(), want.Body()) {
		t.Errorf("%s gives\n%s\nwant\n%s", what, outline(got), outline(want))
	}
}

// merge takes changes as accepting does, through steps, and returns those that were made.
func (t trial) merge(pair diff.Pair, page *doc.Node, take, left []diff.Change) (*doc.Node, []diff.Change) {
	o := doc.NewOutline(page)
	var made []diff.Change
	for i, conflict := range pair.Merge(o, take, left) {
		if conflict == "" {
			made = append(made, take[i])
		}
	}
	merged := o.Page().WithIDs(func() string { return fmt.Sprint("blank", t.Uint32()) })
	stepped, err := diff.Steps(page, merged).Apply(page)
	if err != nil || !stepped.Equal(merged) || len(merged.BadIDs()) > 0 {
		t.Errorf("steps to the merged page: %v; bad ids at %v\n%s", err, merged.BadIDs(), outline(merged))
	}
	return merged, made
}

// oneByOne takes changes singly in a random order. One that had no place yet is tried again at the end.
func (t trial) oneByOne(take []diff.Change) *doc.Node {
	page, left, queue := t.base, slices.Clone(t.changes), slices.Clone(take)
	t.Shuffle(len(queue), func(i, j int) { queue[i], queue[j] = queue[j], queue[i] })
	for tries := 0; len(queue) > 0 && tries < 3*len(take); tries++ {
		c := queue[0]
		var made []diff.Change
		if page, made = t.merge(t.pair, page, queue[:1], left); len(made) == 0 {
			queue = append(queue, c)
		} else {
			left = slices.DeleteFunc(left, func(other diff.Change) bool { return other == c })
		}
		queue = queue[1:]
	}
	return page
}

func (t trial) undo(before, after, now *doc.Node, made []diff.Change) (*doc.Node, []diff.Change) {
	inverse := make([]diff.Change, len(made))
	for i, c := range made {
		inverse[i] = c.Inverse()
	}
	return t.merge(diff.Compare(after, before), now, inverse, nil)
}

func (t trial) some() []diff.Change {
	return slices.DeleteFunc(slices.Clone(t.changes), func(diff.Change) bool { return t.IntN(3) == 0 })
}

func TestAcceptingAllGivesTheProposal(t *testing.T) {
	forTrials(t, func(t trial) {
		merged, made := t.merge(t.pair, t.base, t.changes, nil)
		wantSame(t.T, "accepting all", merged, t.proposed)
		if len(made) != len(t.changes) {
			t.Errorf("only %v were made", made)
		}
	})
}

func TestRejectingAllChangesNothing(t *testing.T) {
	forTrials(t, func(t trial) {
		if merged, _ := t.merge(t.pair, t.base, nil, t.changes); !merged.Equal(t.base) {
			t.Error("the page changed")
		}
	})
}

func TestAcceptingInAnyOrderGivesOneResult(t *testing.T) {
	forTrials(t, func(t trial) {
		wantSame(t.T, "accepting all, one by one", t.oneByOne(t.changes), t.proposed)
		// A block has no place of its own if it changes parent while the parent's change is rejected, or the reverse.
		some := slices.DeleteFunc(t.some(), func(c diff.Change) bool {
			old, block := t.pair.Before.Find(c.BlockID), t.pair.After.Find(c.BlockID)
			if block != nil && block.Parent.ID != "" {
				if parent := t.pair.Before.Find(block.Parent.ID); parent == nil || !parent.Type().HasChildren() {
					return true
				}
			}
			return old != nil && old.First != nil && (block == nil || !block.Type().HasChildren())
		})
		atOnce, _ := t.merge(t.pair, t.base, some, t.changes)
		wantSame(t.T, fmt.Sprint("accepting ", some, " one by one"), t.oneByOne(some), atOnce)
	})
}

func TestAcceptThenUndoRestoresThePage(t *testing.T) {
	forTrials(t, func(t trial) {
		before := t.base
		if t.IntN(2) == 0 {
			before = newAuthor(t.Rand, "person").edit(before, 3)
		}
		after, made := t.merge(t.pair, before, t.some(), t.changes)
		undone, _ := t.undo(before, after, after, made)
		wantSame(t.T, fmt.Sprint("undoing ", made), undone, before)
	})
}

func TestNoWordOfAPersonDisappears(t *testing.T) {
	forTrials(t, func(t trial) {
		person := newAuthor(t.Rand, "person")
		wantKept := func(what string, before, after *doc.Node) {
			for _, word := range person.words {
				if had, has := strings.Count(before.PlainText(), word), strings.Count(after.PlainText(), word); has < had {
					t.Errorf("%s lost %s:\n%s\nbecame\n%s", what, word, outline(before), outline(after))
				}
			}
		}
		edited := person.edit(t.base, 1+t.IntN(8))
		accepted, made := t.merge(t.pair, edited, t.changes, nil)
		wantKept("accepting", edited, accepted)
		editedAgain := person.edit(accepted, 1+t.IntN(8))
		undone, _ := t.undo(edited, accepted, editedAgain, made)
		wantKept("undoing", editedAgain, undone)
	})
}

func TestTouchedNamesWhatWasWrittenOrRemoved(t *testing.T) {
	forTrials(t, func(t trial) {
		var want []string
		for _, side := range [][2]*doc.Outline{{t.pair.Before, t.pair.After}, {t.pair.After, t.pair.Before}} {
			for b := range side[0].Root.Descendants() {
				if other := side[1].Find(b.ID); other == nil || !other.Own().Equal(b.Own()) {
					want = append(want, b.ID)
				}
			}
		}
		touched := diff.Touched(t.base, t.proposed)
		for _, id := range want {
			if !slices.Contains(touched, id) && len(t.proposed.Body()) == len(t.proposed.Content) {
				t.Errorf("%s is not among %v", id, touched)
			}
		}
	})
}

func TestStepsApplyTogetherAsTheyDoOneByOne(t *testing.T) {
	forTrials(t, func(t trial) {
		// The second edit starts at the top again, so the steps also go backwards.
		second := newAuthor(t.Rand, "person").edit(t.proposed, 5)
		steps := append(diff.Steps(t.base, t.proposed), diff.Steps(t.proposed, second)...)
		if t.IntN(2) == 0 {
			t.Shuffle(len(steps), func(i, j int) { steps[i], steps[j] = steps[j], steps[i] })
		}
		want, refusal := t.base, error(nil)
		for _, s := range steps {
			if want, refusal = s.Apply(want); refusal != nil {
				break
			}
		}
		if got, err := steps.Apply(t.base); (err == nil) != (refusal == nil) || err == nil && !got.Equal(want) {
			t.Errorf("together: %v; one by one: %v", err, refusal)
		}
	})
}
