package doc_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"stet/domain/doc"
	"stet/domain/doc/doctest"
)

func withoutIDs(n *doc.Node) *doc.Node {
	if n.Type.HasAttr("id") {
		n = n.WithAttr("id", nil)
	}
	if !n.Type.HasChildren() {
		return n
	}
	content := make([]*doc.Node, len(n.Content))
	for i, child := range n.Content {
		content[i] = withoutIDs(child)
	}
	return n.WithContent(content)
}

func TestOutlineEdits(t *testing.T) {
	const nested, table = "- a\n  - b\n  - c\n\nd", "a\n\n| b |\n|-|"
	for _, c := range []struct {
		name, before, after string
		edit                func(o *doc.Outline)
	}{
		{"insert first", "a", "x\n\na", func(o *doc.Outline) { o.Insert(paragraph("x", "x"), o.Find("b1").Before()) }},
		{"insert a child", "> a", "> a\n>\n> x", func(o *doc.Outline) { o.Insert(paragraph("x", "x"), o.Find("b1").End()) }},
		{"insert into an empty page", "", "x", func(o *doc.Outline) { o.Insert(paragraph("x", "x"), o.Root.End()) }},
		{"move with children", nested, "d\n\n- a\n  - b\n  - c", func(o *doc.Outline) { o.Move(o.Find("b1"), o.Root.End()) }},
		{"move out", nested, "- a\n  - c\n- b\n\nd", func(o *doc.Outline) { o.Move(o.Find("b2"), o.Find("b1").Behind()) }},
		{"move behind itself", nested, nested, func(o *doc.Outline) { o.Move(o.Find("b2"), o.Find("b2").Behind()) }},
		{"move before itself", nested, nested, func(o *doc.Outline) { o.Move(o.Find("b3"), o.Find("b3").Before()) }},
		{"remove with children", nested, "d", func(o *doc.Outline) { o.Remove(o.Find("b1")) }},
		{"remove a table's last row", table, "a", func(o *doc.Outline) { o.Remove(o.Find("b3")) }},
		{"remove all", "a", "", func(o *doc.Outline) { o.Remove(o.Find("b1")) }},
		{"remove all but front matter", "---\nk: v\n---\na", "---\nk: v\n---\n", func(o *doc.Outline) { o.Remove(o.Find("b2")) }},
		{"children stay in a wrapper", nested, "> x\n>\n> - b\n> - c\n\nd", func(o *doc.Outline) {
			o.SetOwn(o.Find("b1"), doc.New(doc.Blockquote, nil, paragraph("b1", "x")))
		}},
		{"children follow a paragraph", nested, "x\n\n- b\n- c\n\nd", func(o *doc.Outline) { o.SetOwn(o.Find("b1"), paragraph("b1", "x")) }},
	} {
		t.Run(c.name, func(t *testing.T) {
			page := doctest.Page(t, c.before)
			outline := doc.NewOutline(page)
			c.edit(outline)
			wantPage(t, withoutIDs(outline.Page()), withoutIDs(doctest.Page(t, c.after)))
			wantPage(t, page, doctest.Page(t, c.before))
		})
	}
}

func TestOutlineKnowsPositionsAndSharesWhatItLeaves(t *testing.T) {
	page := doctest.Page(t, "ab\n\n- c\n  - d\n\n| e |\n|-|")
	outline := doc.NewOutline(page)
	var starts []int
	for block := range outline.Root.Descendants() {
		starts = append(starts, block.Pos)
	}
	if want := []int{0, 4, 8, 14, 15}; !slices.Equal(starts, want) {
		t.Errorf("blocks start at %v, want %v", starts, want)
	}
	outline.Remove(outline.Find("b3"))
	if after := outline.Page(); after.Content[0] != page.Content[0] || after.Content[2] != page.Content[2] {
		t.Error("blocks that the edit left alone were copied")
	}
}

func TestRandomEditsKeepTheOutlineAndItsPageInStep(t *testing.T) {
	random, newID := rand.New(rand.NewPCG(3, 4)), doctest.IDs("b")
	for range 100 {
		outline, everSeen := doc.NewOutline(doctest.Random(random, newID)), map[string]bool{}
		for range 20 {
			editAtRandom(random, outline, doctest.Random(random, newID).Content[0])
			page := outline.Page()
			if err := page.Check(); err != nil {
				t.Fatal(err)
			}
			fresh := doc.NewOutline(page)
			got, want := family(outline), family(fresh)
			// An empty paragraph that is left alone on the page stops being a block.
			if blank := len(got) == len(want)+1 && page.Content[len(page.Content)-1].Size() == 2; !blank && !slices.Equal(got, want) {
				t.Fatalf("the outline holds %v, its page %v", got, want)
			}
			if outline.Len() != len(got) {
				t.Fatalf("the outline counts %d blocks, and holds %d", outline.Len(), len(got))
			}
			linked := map[string]*doc.Block{}
			for block := range outline.Root.Descendants() {
				linked[block.ID], everSeen[block.ID] = block, true
			}
			for id := range everSeen {
				if outline.Find(id) != linked[id] {
					t.Fatalf("%s is found as %v, and linked as %v", id, outline.Find(id), linked[id])
				}
			}
		}
	}
}

func editAtRandom(random *rand.Rand, outline *doc.Outline, fresh *doc.Node) {
	blocks := slices.Collect(outline.Root.Descendants())
	if len(blocks) == 0 {
		outline.Insert(fresh, outline.Root.End())
		return
	}
	block, anchor := blocks[random.IntN(len(blocks))], blocks[random.IntN(len(blocks))]
	place := []doc.Place{anchor.Before(), anchor.Behind(), anchor.End()}[random.IntN(3)]
	switch kind := random.IntN(4); {
	case kind == 0:
		outline.Remove(block)
	case kind == 1 && place.Takes(fresh.Type):
		outline.Insert(fresh, place)
	case kind == 2 && block.Type().IsWrapper():
		outline.SetOwn(block, paragraph(block.ID, "plain"))
	case place.Takes(block.Type()) && !block.Holds(place.Parent):
		outline.Move(block, place)
	}
}

// family lists each block as "parent/id".
func family(outline *doc.Outline) (blocks []string) {
	for block := range outline.Root.Descendants() {
		blocks = append(blocks, block.Parent.ID+"/"+block.ID)
	}
	return blocks
}
