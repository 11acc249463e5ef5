package markdown

import (
	"math"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
	"github.com/yuin/goldmark/v2/util"

	"stet/domain/doc"
)

var (
	todoMarker    = regexp.MustCompile(`^\[([ xX])\](?:\s+|$)`)
	calloutMarker = regexp.MustCompile(`^\[!([\pL\pN_-]+)\]([+-]?)(?:\s+|$)`)
)

// markers takes the box off a to-do and the kind off a callout.
type markers struct{}

func (markers) Transform(node *ast.Paragraph, block text.Reader, pc parser.Context) {
	r, parent, lines := readerOf(pc), node.Parent(), node.Source()
	line := lines[0].Str(r.source)
	if !strings.HasPrefix(line, "[") || parent.FirstChild() != node || r.markers[parent] != nil {
		return
	}
	var found []string
	switch parent.Kind() {
	case ast.KindListItem:
		found = todoMarker.FindStringSubmatch(line)
	case ast.KindBlockquote:
		found = calloutMarker.FindStringSubmatch(line)
	}
	if found == nil {
		return
	}
	lines[0].Start += len(found[0])
	hasText := !lines[0].IsEmpty()
	if parent.Kind() == ast.KindListItem {
		put(&r.markers, parent, doc.Attrs{"checked": found[1] != " "})
	} else {
		put(&r.markers, parent, doc.Attrs{"kind": strings.ToLower(found[1]), "fold": found[2], "titled": hasText})
	}
	if hasText && parent.Kind() == ast.KindListItem {
		return
	}
	// The marker's line stays as a paragraph, empty or a title, so that blank lines after it still count.
	first := ast.NewParagraph()
	if hasText {
		first.AppendSource(lines[0].TrimRightSpace(block.Source()))
	}
	parent.InsertBefore(node, first)
	node.SetBlankPreviousLines(false)
	keepLines(node, lines[1:])
}

// lists ends an empty item at a blank line. goldmark would end every list around it too.
type lists struct{ parser.BlockParser }

func (l lists) Continue(node ast.Node, block text.Reader, pc parser.Context) parser.State {
	if line, _ := block.PeekLine(); !util.IsBlank(line) {
		return l.BlockParser.Continue(node, block, pc)
	}
	skipBlankRun(block, pc)
	if item := node.LastChild().(*ast.ListItem); !item.HasChildren() {
		item.SetOffset(math.MaxInt32) // no line is indented enough to belong to it
	}
	return parser.Continue | parser.HasChildren
}

// listItems keeps the spaces of a blank line that lie past the item's indent: in code they are content.
type listItems struct{ parser.BlockParser }

func (l listItems) Continue(node ast.Node, block text.Reader, pc parser.Context) parser.State {
	if line, _ := block.PeekLine(); util.IsBlank(line) && skipIndent(block, node.(*ast.ListItem).Offset()) {
		return parser.Continue | parser.HasChildren
	}
	return l.BlockParser.Continue(node, block, pc)
}

func skipIndent(block text.Reader, width int) bool {
	line, _ := block.PeekLine()
	pos, padding := util.IndentPosition(line, block.LineOffset(), width)
	if pos >= 0 {
		block.AdvanceAndSetPadding(pos, padding)
	}
	return pos >= 0
}

const footnoteIndent = "    "

// footnotes reads definitions where they stand, whether or not anything refers to them.
type footnotes struct{ interrupting }

func (footnotes) Trigger() []byte { return []byte{'['} }

func (footnotes) Open(_ ast.Node, block text.Reader, pc parser.Context) (ast.Node, parser.State) {
	line, _ := peek(block)
	rest := line[pc.BlockOffset():]
	label, length := scanFootnoteLabel(rest)
	if length == 0 || !strings.HasPrefix(rest[length:], ":") {
		return nil, parser.NoChildren
	}
	block.Advance(len(line) - len(strings.TrimLeft(rest[length+1:], " \t")))
	node := newBlock(doc.Footnote)
	node.label = decode(label)
	put(&readerOf(pc).footnotes, strings.ToLower(node.label), true)
	return node, parser.HasChildren
}

func (footnotes) Continue(_ ast.Node, block text.Reader, _ parser.Context) parser.State {
	if !skipIndent(block, len(footnoteIndent)) {
		if line, _ := block.PeekLine(); !util.IsBlank(line) {
			return parser.Close
		}
		block.AdvanceToEOL()
	}
	return parser.Continue | parser.HasChildren
}

// scanFootnoteLabel matches [^label] at the start of s.
func scanFootnoteLabel(s string) (label string, length int) {
	if !strings.HasPrefix(s, "[^") {
		return "", 0
	}
	end := strings.IndexAny(s[2:], "[] \t\n") + 2
	if end <= 2 || s[end] != ']' {
		return "", 0
	}
	return s[2:end], end + 1
}

func parseFootnoteRef(parent ast.Node, block text.Reader, pc parser.Context) ast.Node {
	line, _ := peek(block)
	raw, length := scanFootnoteLabel(strings.TrimPrefix(line, "!"))
	if length == 0 {
		return nil
	}
	// In a whole page, [^a-z] with no such footnote is text.
	label := decode(raw)
	if r := readerOf(pc); r.wholePage && !r.footnotes[strings.ToLower(label)] {
		return nil
	}
	if line[0] == '!' {
		return asText(parent, block, 1)
	}
	block.Advance(length)
	return newInline(doc.New(doc.FootnoteRef, doc.Attrs{"label": label}), nil)
}
