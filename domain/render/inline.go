package render

import (
	"slices"

	"stet/domain/doc"
)

var markTags = map[*doc.MarkType]string{
	doc.Link: "a", doc.Bold: "strong", doc.Italic: "em", doc.Strike: "s", doc.Underline: "u", doc.Highlight: "mark", doc.Code: "code",
}

// inline writes inline nodes, of which the first starts at pos. A mark that neighbours share stays open between them.
func (w *writer) inline(nodes []*doc.Node, pos int) {
	var open doc.Marks
	for _, n := range nodes {
		w.switchMarks(open, n.Marks)
		w.leaf(n, pos)
		open, pos = n.Marks, pos+n.Size()
	}
	w.switchMarks(open, nil)
}

func (w *writer) switchMarks(from, to doc.Marks) {
	for len(from) > 0 && len(to) > 0 && from[0].Equal(to[0]) {
		from, to = from[1:], to[1:]
	}
	for _, mark := range slices.Backward(from) {
		w.close(markTags[mark.Type])
	}
	for _, mark := range to {
		if mark.Type == doc.Link {
			w.link(mark)
		} else {
			w.open(markTags[mark.Type])
		}
	}
}

// atom writes a leaf that is not text.
func (w *writer) atom(n *doc.Node) {
	switch n.Type {
	case doc.Image:
		w.raw(`<figure class="image"`)
		w.meta(n)
		w.raw(">")
		w.image(n)
		w.close("figure")
	case doc.Embed:
		w.raw(`<div class="embed"`)
		w.target(n)
		w.meta(n)
		w.finish(n.PlainText(), "div")
	case doc.Divider:
		w.raw("<hr")
		w.meta(n)
		w.raw(">")
	case doc.HardBreak:
		w.open("br")
	case doc.InlineImage:
		w.image(n)
	case doc.InlineMath:
		w.raw(`<span class="math"`)
		w.finish(n.PlainText(), "span")
	case doc.InlineHTML:
		w.raw(`<code class="html"`)
		w.attr("title", n.PlainText())
		w.finish(n.PlainText(), "code")
	case doc.FootnoteRef:
		w.raw(`<sup class="footnote-ref"`)
		w.attr("data-label", n.Str("label"))
		w.finish(n.Str("label"), "sup")
	case doc.WikiLink:
		w.raw(`<span class="wiki-link"`)
		w.target(n)
		w.flag("data-embed", n.Bool("embed"))
		w.finish(n.PlainText(), "span")
	case doc.Mention:
		w.raw(`<span class="mention"`)
		w.attr("data-member", n.Str("member"))
		w.finish(n.PlainText(), "span")
	}
}

func (w *writer) target(n *doc.Node) {
	w.attr("data-target", n.Str("target"))
	w.optional("data-label", n.Str("label"))
}
