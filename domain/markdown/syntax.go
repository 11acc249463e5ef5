package markdown

import (
	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
	"github.com/yuin/goldmark/v2/util"

	"stet/domain/doc"
)

var blockParser = newParser(
	parser.WithBlockParsers(inOrder[parser.BlockParser](
		parser.NewSetextHeadingParser(),
		parser.NewThematicBreakParser(),
		shallow{lists{parser.NewListParser()}},
		listItems{parser.NewListItemParser()},
		parser.NewCodeBlockParser(),
		parser.NewATXHeadingParser(),
		parser.NewFencedCodeBlockParser(),
		shallow{parser.NewBlockquoteParser()},
		parser.NewHTMLBlockParser(),
		mathBlocks{},
		texBlocks{},
		shallow{footnotes{}},
		parser.NewParagraphParser(),
	)...),
	parser.WithParagraphTransformers(inOrder[parser.ParagraphTransformer](markers{}, definitions{}, tables{})...),
)

var inlineParser = newParser(
	parser.WithBlockParsers(inOrder[parser.BlockParser](anyParagraph{parser.NewParagraphParser()})...),
)

func newParser(blocks ...parser.Option) parser.Parser {
	return parser.New(append(blocks, parser.WithDefaultParsers(false), parser.WithInlineParsers(inOrder[parser.InlineParser](
		inlineSyntax{"`", parseCodeSpan},
		inlineSyntax{"$", parseMath},
		inlineSyntax{`\`, parseTeX},
		inlineSyntax{"![", parseWikiLink},
		inlineSyntax{"![", parseFootnoteRef},
		links{parser.NewLinkParser()},
		parser.NewAutoLinkParser(),
		parser.NewRawHTMLParser(),
		inlineSyntax{delimiterChars, parseDelimiter},
		inlineSyntax{":.@", parseBareLink},
	)...))...)
}

func inOrder[T any](values ...T) []util.PrioritizedValue[T] {
	ordered := make([]util.PrioritizedValue[T], len(values))
	for i, value := range values {
		ordered[i] = util.Prioritized(value, i)
	}
	return ordered
}

// syntaxState is what the hooks learn while goldmark parses.
type syntaxState struct {
	markers   map[ast.Node]doc.Attrs // of to-dos and callouts
	footnotes map[string]bool        // the labels that are defined
	used      map[int]bool           // link definitions in use, by where their address starts
	cells     int
	visits    int // of lines to the containers that are open
	brackets  bracketState
	backticks backtickState
}

func put[K comparable, V any](m *map[K]V, key K, value V) {
	if *m == nil {
		*m = map[K]V{}
	}
	(*m)[key] = value
}

type inlineSyntax struct {
	triggers string
	parse    func(parent ast.Node, block text.Reader, pc parser.Context) ast.Node
}

func (s inlineSyntax) Trigger() []byte { return []byte(s.triggers) }

func (s inlineSyntax) Parse(parent ast.Node, block text.Reader, pc parser.Context) ast.Node {
	return s.parse(parent, block, pc)
}

// anyParagraph takes indented lines too, which goldmark would skip for want of a code block.
type anyParagraph struct{ parser.BlockParser }

func (anyParagraph) CanAcceptIndentedLine() bool { return true }

var kindOwn = ast.NewNodeKind("Stet")

// ownInline is syntax that CommonMark lacks: a finished leaf, or a mark on its children.
type ownInline struct {
	ast.BaseInline
	leaf *doc.Node
	mark *doc.MarkType
}

func (*ownInline) Kind() ast.NodeKind          { return kindOwn }
func (n *ownInline) Dump([]byte) *ast.NodeDump { return ast.NewNodeDump(n, nil) }

func newInline(leaf *doc.Node, mark *doc.MarkType) ast.Node {
	n := &ownInline{leaf: leaf, mark: mark}
	n.Init(n)
	return n
}

// ownBlock is a block that CommonMark lacks, or a part of a table.
type ownBlock struct {
	ast.BaseBlock
	is     *doc.Type
	label  string   // of a footnote
	lines  []string // of math
	closer string   // what ends math
	closed bool     // math that ended on its first line
	aligns []any    // of a table's columns
}

func (*ownBlock) Kind() ast.NodeKind          { return kindOwn }
func (n *ownBlock) Dump([]byte) *ast.NodeDump { return ast.NewNodeDump(n, nil) }

func newBlock(is *doc.Type) *ownBlock {
	n := &ownBlock{is: is}
	n.Init(n)
	return n
}

// interrupting is the common part of block parsers that may cut a paragraph short.
type interrupting struct{}

func (interrupting) Close(ast.Node, text.Reader, parser.Context) {}
func (interrupting) CanInterruptParagraph() bool                 { return true }
func (interrupting) CanAcceptIndentedLine() bool                 { return false }

var decoder = text.NewDecoder()

// decode resolves backslash escapes and entities.
func decode(raw string) string { return string(decoder.Decode(util.StringToReadOnlyBytes(raw))) }

func peek(block text.Reader) (string, text.Segment) {
	line, segment := block.PeekLine()
	return util.BytesToReadOnlyString(line), segment
}

// textBefore returns the plain text that ends where the reader stands, if there is any.
func textBefore(parent ast.Node, at text.Segment) *ast.Text {
	if last, ok := parent.LastChild().(*ast.Text); ok && last.Value.Index().Stop == at.Start {
		return last
	}
	return nil
}

// asText passes over syntax that came to nothing, so that no part of it is tried again.
func asText(parent ast.Node, block text.Reader, length int) ast.Node {
	_, at := block.Position()
	block.Advance(length)
	if last := textBefore(parent, at); last != nil && !last.SoftLineBreak() && !last.HardLineBreak() {
		last.Value = last.Value.WithStop(at.Start + length)
		return parser.Nil
	}
	return ast.NewText(text.NewSingleLineValueFromSegment(at.WithStop(at.Start+length), decoder))
}

// runLength counts how often the first byte of s repeats.
func runLength(s string) int {
	n := 0
	for n < len(s) && s[n] == s[0] {
		n++
	}
	return n
}
