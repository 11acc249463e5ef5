// Package render owns the HTML of blocks, for pages, diffs, shares and exports.
// It writes the same elements and classes as the editor, so one stylesheet
// serves both. All that a page holds is escaped, and only safe addresses become
// links or images.
//
// It may import doc, and nothing else of Stet's.
package render

import (
	"cmp"
	"slices"

	"stet/domain/doc"
)

// Blocks appends the HTML of blocks. Items are grouped into lists, and rows that come without their table get one.
func Blocks(out []byte, blocks []*doc.Node) []byte {
	w := writer{out: out}
	w.blocks(blocks, 0)
	return w.out
}

// Inline appends the HTML of a textblock's content.
func Inline(out []byte, nodes []*doc.Node) []byte {
	w := writer{out: out}
	w.inline(nodes, 0)
	return w.out
}

// Span is a changed range of a block. Positions count from the start of the
// block's node: a paragraph's text starts at 1, and an item's at 2.
type Span struct {
	From, To int
	Tag      string // "ins" or "del"; a span with any other is not shown
}

// Marked appends the HTML of one block, with what each span covers inside its
// tag. Where spans overlap, the one that starts first wins.
func Marked(out []byte, block *doc.Node, spans []Span) []byte {
	spans = slices.DeleteFunc(slices.Clone(spans), func(s Span) bool {
		return s.From >= s.To || s.Tag != "ins" && s.Tag != "del"
	})
	slices.SortStableFunc(spans, func(a, b Span) int { return cmp.Compare(a.From, b.From) })
	w := writer{out: out, spans: spans}
	w.blocks([]*doc.Node{block}, 0)
	return w.out
}
