package markdown

import (
	"slices"
	"strings"

	"stet/domain/doc"
)

// place is the kind of textblock being written. All but a paragraph are one line.
type place int

const (
	inParagraph place = iota
	inHeading
	inTitle
	inCell
)

// line writes the content of one textblock in three passes: it lays out pieces,
// spells each mark so that it will be read as one, and escapes text that would be read as syntax.
type line struct {
	labels
	place  place
	pieces []piece
	spans  []span
	open   []int // indexes of spans
	strays []int // indexes of pieces that are raw HTML, but spelled like a mark's tag
	escaper
}

type pieceKind uint8

const (
	syntax pieceKind = iota
	literal
	linkText // literal, between a link's brackets
	opener
	closer
)

type piece struct {
	kind pieceKind
	text string
}

// span is one unbroken stretch of a mark.
type span struct {
	mark           doc.Mark
	end            int // the first node past the mark
	opener, closer int // indexes of pieces
	parent         int // the span around it, or -1
}

func (l *line) format(nodes []*doc.Node, at place) string {
	l.place, l.pieces, l.spans, l.open, l.strays = at, l.pieces[:0], l.spans[:0], l.open[:0], l.strays[:0]
	nodes = l.tidy(nodes)
	for i := range nodes {
		l.node(nodes, i)
	}
	l.closeFrom(0)
	l.keepEdges()
	l.spellMarks()
	return l.escaped()
}

func (l *line) add(kind pieceKind, text string) {
	if text != "" {
		l.pieces = append(l.pieces, piece{kind, text})
	}
}

func (l *line) node(nodes []*doc.Node, i int) {
	n := nodes[i]
	marks := n.Marks
	backticks := isCode(n) && !strings.ContainsAny(n.Text, "\n\r")
	if backticks {
		marks = marks[:len(marks)-1]
	}
	if ended := slices.IndexFunc(l.open, func(s int) bool { return l.spans[s].end <= i }); ended >= 0 {
		l.closeFrom(ended)
	}
	link, linked := marks.Find(doc.Link)
	autolink := linked && !backticks && isAutolink(n, link) && !l.isOpen(link) && endOf(link, nodes, i) == i+1
	if autolink {
		marks = marks[1:]
	}
	l.openMarks(marks, nodes, i)
	switch {
	case autolink:
		l.add(syntax, "<"+n.Text+">")
	case backticks:
		l.add(syntax, codeSpanOf(withPlainLines(n.Text)))
	case n.Type == doc.Text && linked:
		l.addText(linkText, n.Text)
	case n.Type == doc.Text:
		l.addText(literal, n.Text)
	default:
		l.leaf(nodes, i)
	}
}

func (l *line) isOpen(mark doc.Mark) bool {
	return slices.ContainsFunc(l.open, func(s int) bool { return l.spans[s].mark.Equal(mark) })
}

func endOf(mark doc.Mark, nodes []*doc.Node, i int) int {
	for i < len(nodes) && nodes[i].Marks.Has(mark) {
		i++
	}
	return i
}

// openMarks opens the longest mark first, so that few have to be closed early and opened again.
func (l *line) openMarks(marks doc.Marks, nodes []*doc.Node, i int) {
	// A link is never cut in two: marks that end within it are closed before it.
	if link, linked := marks.Find(doc.Link); linked && !l.isOpen(link) {
		end := endOf(link, nodes, i)
		if short := slices.IndexFunc(l.open, func(s int) bool { return l.spans[s].end < end }); short >= 0 {
			l.closeFrom(short)
		}
	}
	first := len(l.spans)
	for _, mark := range marks {
		switch {
		case l.isOpen(mark):
		case mark.Type == doc.Code:
			l.spans = append(l.spans, span{mark: mark, end: i + 1})
		default:
			l.spans = append(l.spans, span{mark: mark, end: endOf(mark, nodes, i)})
		}
	}
	slices.SortStableFunc(l.spans[first:], func(a, b span) int { return b.end - a.end })
	for index := first; index < len(l.spans); index++ {
		s := &l.spans[index]
		s.opener, s.parent = len(l.pieces), -1
		if len(l.open) > 0 {
			s.parent = l.open[len(l.open)-1]
		}
		l.open = append(l.open, index)
		l.addEdge(s.mark, opener)
	}
}

func (l *line) closeFrom(depth int) {
	for len(l.open) > depth {
		s := &l.spans[l.open[len(l.open)-1]]
		l.open = l.open[:len(l.open)-1]
		s.closer = len(l.pieces)
		l.addEdge(s.mark, closer)
	}
}

func (l *line) addEdge(mark doc.Mark, edge pieceKind) {
	switch spelled := spellings[mark.Type]; {
	case spelled.delimiter != "":
		l.add(edge, spelled.delimiter)
	case mark.Type == doc.Link && edge == opener:
		l.add(syntax, "[")
	case mark.Type == doc.Link:
		l.add(syntax, "]("+linkTarget(mark.Str("href"), mark.Str("title"), false)+")")
	case edge == opener:
		l.add(syntax, spelled.open)
	default:
		l.add(syntax, spelled.close)
	}
}

// addText writes as entities the characters that a line cannot hold, or cannot start with.
func (l *line) addText(kind pieceKind, text string) {
	if last := len(l.pieces) - 1; text != "" && (last < 0 || l.pieces[last].text == breakAndNewLine) {
		if first := firstRune(text); first == ' ' || first == '\t' || first == '\uFEFF' {
			l.add(syntax, entity(first))
			text = text[len(string(first)):]
		}
	}
	start := 0
	for i := range len(text) {
		if c := text[i]; c < ' ' && c != '\t' {
			l.add(kind, text[start:i])
			l.add(syntax, entity(rune(c)))
			start = i + 1
		}
	}
	l.add(kind, text[start:])
}

// keepEdges guards a tab at the end, which the reader would trim.
func (l *line) keepEdges() {
	last := len(l.pieces) - 1
	if last < 0 || !strings.HasSuffix(l.pieces[last].text, "\t") {
		return
	}
	end := l.pieces[last]
	l.pieces = l.pieces[:last]
	l.add(end.kind, end.text[:len(end.text)-1])
	l.add(syntax, entity('\t'))
}
