package markdown

import (
	"strings"

	"stet/domain/doc"
)

// blocks writes blocks from where the line stands. In a tight item, no blank lines part them.
func (w *writer) blocks(blocks []*doc.Node, tight bool) {
	var previous *doc.Node
	other := false
	for group := range groups(blocks) {
		n := group[0]
		if previous != nil {
			w.part(tight || n.Type == doc.TableRow && previous.Type == doc.TableRow)
		}
		if n.Type == doc.Item {
			// Only a change of marker ends one list and opens another of its kind.
			other = !other && previous != nil && previous.Type == doc.Item && previous.Str("kind") == n.Str("kind")
			w.list(group, other)
		} else {
			w.block(n, tight)
		}
		previous = n
	}
}

func (w *writer) part(tight bool) {
	if !tight {
		w.blankLine()
	}
	w.newLine()
}

func (w *writer) block(n *doc.Node, tight bool) {
	switch n.Type {
	case doc.Paragraph, doc.Image, doc.Embed:
		w.lines(w.line.format(inlineOf(n), inParagraph))
	case doc.Heading:
		w.write("###### "[6-n.Int("level"):])
		w.write(w.line.format(n.Content, inHeading))
		w.trimSpaces()
	case doc.Divider:
		// Dashes would underline a paragraph, join a bullet or open front matter.
		if tight || len(w.out) == 0 && w.line.wholePage || !w.startsLine() {
			w.write("___")
		} else {
			w.write("---")
		}
	case doc.CodeBlock:
		w.fence(infoString(n.Str("language")), sourceOf(n))
	case doc.FrontMatter, doc.MathBlock, doc.HTMLBlock:
		w.source(n)
	case doc.Blockquote:
		w.write("> ")
		w.indented("> ", func() { w.body(n.Content, false) })
	case doc.Callout:
		w.indented("> ", func() { w.callout(n) })
	case doc.Footnote:
		w.write(footnoteLabel(n) + ": ")
		w.indented(footnoteIndent, func() { w.body(n.Content, false) })
	case doc.Table:
		w.table(n)
	case doc.TableRow:
		w.row(n, len(n.Content))
	default:
		w.write(w.line.format(n.Content, inCell))
	}
}

// startsLine reports whether no marker stands on the line so far.
func (w *writer) startsLine() bool {
	start := len(w.out) - len(w.prefix)
	return start >= 0 && string(w.out[start:]) == string(w.prefix)
}

// body writes a wrapper's content after its marker.
func (w *writer) body(blocks []*doc.Node, tight bool) {
	start := len(w.out)
	if w.blocks(blocks, tight); len(w.out) == start {
		w.trimSpaces()
	}
}

func (w *writer) callout(n *doc.Node) {
	marker := "[!" + strings.ToLower(n.Str("kind")) + "]"
	if calloutMarker.FindString(marker) != marker {
		marker = "[!note]"
	}
	w.write("> " + marker + n.Str("fold"))
	body := n.Content
	if n.Bool("titled") && !isBlank(body[0]) {
		w.write(" " + w.line.format(body[0].Content, inTitle))
		body = body[1:]
	}
	if first := firstOf(body); first != nil {
		w.part(isProse(first))
		w.blocks(body, false)
	}
}

// inlineOf returns the content of a paragraph, or of the paragraph that stands for an image or embed.
func inlineOf(n *doc.Node) []*doc.Node {
	if n.Type == doc.Paragraph {
		return n.Content
	}
	return []*doc.Node{n}
}

func (w *writer) table(n *doc.Node) {
	width := 0
	for _, row := range n.Content {
		width = max(width, len(row.Content))
	}
	header := n.Content[0]
	w.row(header, width)
	w.newLine()
	for i := range width {
		align := ""
		if i < len(header.Content) {
			align = header.Content[i].Str("align")
		}
		w.write(alignRules[align])
	}
	w.write("|")
	for _, row := range n.Content[1:] {
		w.newLine()
		w.row(row, width)
	}
}

var alignRules = map[string]string{"": "| --- ", "left": "| :-- ", "center": "| :-: ", "right": "| --: "}

func (w *writer) row(row *doc.Node, width int) {
	for i := range width {
		w.write("| ")
		if i < len(row.Content) {
			w.write(strings.ReplaceAll(w.line.format(row.Content[i].Content, inCell), "|", `\|`))
		}
		w.write(" ")
	}
	w.write("|")
}
