package doc_test

import (
	"slices"
	"strings"
	"testing"

	"stet/domain/doc"
	"stet/domain/doc/doctest"
)

func paragraph(id any, text string) *doc.Node {
	return doc.New(doc.Paragraph, doc.Attrs{"id": id}, doc.NewText(text, nil))
}

func TestValidID(t *testing.T) {
	for id, want := range map[string]bool{
		"aZ09_-": true, strings.Repeat("a", 40): true, strings.Repeat("a", 41): false,
		"": false, "a b": false, "a/b": false, "@": false, "[": false, "`": false, "{": false, "块": false,
	} {
		if doc.ValidID(id) != want {
			t.Errorf("%q: want %v", id, want)
		}
	}
}

func TestWithIDsFillsOnlyTheGaps(t *testing.T) {
	page := func(lead, table, row any) *doc.Node {
		return doc.New(doc.Doc, nil, doc.New(doc.Item, nil, paragraph(lead, "a"), paragraph("kept", "b")),
			doc.New(doc.Table, doc.Attrs{"id": table}, doc.New(doc.TableRow, doc.Attrs{"id": row}, doc.New(doc.TableCell, nil))))
	}
	wantPage(t, page(nil, nil, nil).WithIDs(doctest.IDs("n")), page("n1", "n2", "n3"))
}

func TestBadIDs(t *testing.T) {
	for name, c := range map[string]struct {
		blocks []*doc.Node
		want   []int
	}{
		"all distinct":            {[]*doc.Node{paragraph("a", "x"), paragraph("b", "x")}, nil},
		"missing and malformed":   {[]*doc.Node{paragraph(nil, "x"), paragraph("a b", "x")}, []int{0, 3}},
		"the first keeps it":      {[]*doc.Node{paragraph("a", "x"), paragraph("a", "y")}, []int{3}},
		"it stays with the text":  {[]*doc.Node{paragraph("a", ""), paragraph("a", "x"), paragraph("a", "y")}, []int{0, 5}},
		"both empty":              {[]*doc.Node{paragraph("a", ""), paragraph("a", "")}, []int{2}},
		"a lead, not its wrapper": {[]*doc.Node{paragraph("a", "x"), doc.New(doc.Item, nil, paragraph("a", "y"))}, []int{4}},
	} {
		if got := doc.New(doc.Doc, nil, c.blocks...).BadIDs(); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}
