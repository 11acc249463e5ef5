package markdown

import (
	"slices"
	"strings"
	"unicode"

	"stet/domain/doc"
)

// tidy drops what nobody sees and Markdown cannot say: spaces at the end,
// leaves that hold nothing, and emphasis on the spaces at its own edges. What
// is left reads back exactly.
func (l *labels) tidy(nodes []*doc.Node) []*doc.Node {
	if slices.ContainsFunc(nodes, l.needsMending) {
		mended := make([]*doc.Node, 0, len(nodes))
		for _, n := range nodes {
			if !isVoid(n) {
				mended = append(mended, l.mend(n))
			}
		}
		nodes = doc.JoinText(mended)
	}
	for _, t := range [...]*doc.MarkType{doc.Bold, doc.Italic, doc.Strike, doc.Highlight} {
		nodes = withoutSpacesAtEdges(nodes, doc.Mark{Type: t})
	}
	for len(nodes) > 0 && isPadding(nodes[len(nodes)-1]) {
		nodes = nodes[:len(nodes)-1]
	}
	if last := len(nodes) - 1; last >= 0 && strings.HasSuffix(nodes[last].Text, " ") && hasOnlyEmphasis(nodes[last]) {
		nodes = append(nodes[:last:last], doc.NewText(strings.TrimRight(nodes[last].Text, " "), nodes[last].Marks))
	}
	return nodes
}

func (l *labels) needsMending(n *doc.Node) bool {
	return n.Type != doc.Text && (isVoid(n) || l.mend(n) != n)
}

// mend returns a leaf as it can be written.
func (l *labels) mend(n *doc.Node) *doc.Node {
	switch n.Type {
	case doc.FootnoteRef:
		if label := footnoteLabel(n); !l.namesFootnote(label) {
			return doc.NewText(label, n.Marks)
		}
	case doc.Mention:
		if link, linked := n.Marks.Find(doc.Link); linked {
			return n.WithMarks(n.Marks.Without(link))
		}
	case doc.InlineHTML:
		if source := n.Str("source"); !l.fitsInlineHTML(source, n.Marks) {
			return doc.NewText(source, n.Marks)
		}
	}
	return n
}

// fitsInlineHTML reports whether source reads back as itself.
func (l *labels) fitsInlineHTML(source string, marks doc.Marks) bool {
	if _, linked := marks.Find(doc.Link); linked && strings.HasPrefix(source, "[") {
		return false
	}
	fits, tried := l.fitting[source]
	if !tried {
		nodes, err := ParseInline(source)
		fits = err == nil && len(nodes) == 1 && nodes[0].Str("source") == source
		put(&l.fitting, source, fits)
	}
	return fits
}

func isVoid(n *doc.Node) bool {
	switch n.Type {
	case doc.InlineMath, doc.InlineHTML:
		return strings.TrimSpace(n.PlainText()) == ""
	case doc.WikiLink, doc.Embed:
		return n.PlainText() == ""
	}
	return false
}

func isCode(n *doc.Node) bool {
	return n.Type == doc.Text && len(n.Marks) > 0 && n.Marks[len(n.Marks)-1].Type == doc.Code
}

func hasOnlyEmphasis(n *doc.Node) bool {
	return !slices.ContainsFunc(n.Marks, func(m doc.Mark) bool { return spellings[m.Type].delimiter == "" })
}

// isPadding reports spaces that show nothing at the end of a line.
func isPadding(n *doc.Node) bool {
	return n.Type == doc.Text && strings.TrimLeft(n.Text, " ") == "" && hasOnlyEmphasis(n)
}

// withoutSpacesAtEdges takes a mark off the spaces and breaks at both ends of each of its runs.
func withoutSpacesAtEdges(nodes []*doc.Node, mark doc.Mark) []*doc.Node {
	var out []*doc.Node
	copied := 0
	for start := 0; start < len(nodes); start++ {
		if len(nodes[start].Marks) == 0 {
			continue
		}
		end := endOf(mark, nodes, start)
		run := nodes[start:end]
		if lead, tail := spacesAtEdges(run); lead+tail > 0 {
			size := doc.SizeOf(run)
			out = append(out, nodes[copied:start]...)
			out = appendWithout(out, doc.CutInline(run, 0, lead), mark)
			out = append(out, doc.CutInline(run, lead, size-tail)...)
			out = appendWithout(out, doc.CutInline(run, max(lead, size-tail), size), mark)
			copied = end
		}
		start = end
	}
	if copied == 0 {
		return nodes
	}
	return doc.JoinText(append(out, nodes[copied:]...))
}

func appendWithout(out, nodes []*doc.Node, mark doc.Mark) []*doc.Node {
	for _, n := range nodes {
		out = append(out, n.WithMarks(n.Marks.Without(mark)))
	}
	return out
}

func spacesAtEdges(run []*doc.Node) (lead, tail int) {
	return spacesFrom(slices.All(run), strings.TrimLeftFunc), spacesFrom(slices.Backward(run), strings.TrimRightFunc)
}

func spacesFrom(nodes func(func(int, *doc.Node) bool), trim func(string, func(rune) bool) string) int {
	size := 0
	for _, n := range nodes {
		if n.Type != doc.HardBreak && (n.Type != doc.Text || isCode(n)) {
			break
		}
		rest := trim(n.Text, unicode.IsSpace)
		if len(rest) == len(n.Text) && rest != "" {
			break
		}
		if size += n.Size() - doc.TextSize(rest); rest != "" {
			break
		}
	}
	return size
}
