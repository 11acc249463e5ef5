// Package markdown owns Markdown in and out, and HTML and plain text in.
//
// goldmark reads CommonMark; the syntax_ files teach it the rest of the schema,
// the read_ files turn its tree into blocks, and the write_ files go back. The
// writer escapes text by asking the reader's own scanners what they would match.
//
// It may import fault and doc, and nothing else of Stet's.
package markdown

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/util"

	"stet/domain/doc"
	"stet/domain/fault"
)

// Limits of one source.
const (
	MaxSource = 8 << 20 // bytes
	MaxCells  = 1 << 20 // table cells, counting those that fill short rows
)

// Parse reads a whole page. Its blocks have no ids.
func Parse(source string) (*doc.Node, error) { return new(reader).page(source) }

// ParseLines is Parse for editors that never wrap lines, so that each line end in a paragraph is a break.
func ParseLines(source string) (*doc.Node, error) { return (&reader{keepsLines: true}).page(source) }

func (r *reader) page(source string) (*doc.Node, error) {
	source, err := clean(source)
	if err != nil {
		return nil, err
	}
	var front []*doc.Node
	if yaml, rest, found := cutFrontMatter(source); found {
		front, source = []*doc.Node{sourceBlock(doc.FrontMatter, yaml)}, rest
	}
	r.wholePage, r.mayOpenWithYAML = true, front == nil
	blocks, err := r.read(blockParser, source)
	if err != nil {
		return nil, err
	}
	return newPage(append(front, blocks...))
}

// ParseBlocks reads part of a page: it has no front matter, may be empty, and
// may refer to footnotes that stand elsewhere.
func ParseBlocks(source string) ([]*doc.Node, error) {
	source, err := clean(source)
	if err != nil {
		return nil, err
	}
	blocks, err := new(reader).read(blockParser, source)
	if err != nil || len(blocks) == 0 {
		return nil, err
	}
	if _, err := newPage(blocks); err != nil {
		return nil, err
	}
	return blocks, nil
}

// ParseInline reads the content of one textblock, and keeps the spaces at its
// ends. What would open a block stays text; a blank line is a line break.
func ParseInline(source string) ([]*doc.Node, error) {
	source, err := clean(source)
	if err != nil {
		return nil, err
	}
	source = strings.Trim(source, "\n")
	start := len(source) - len(strings.TrimLeft(source, " \t"))
	end := max(start, len(strings.TrimRight(source, " \t")))
	paragraphs, err := (&reader{inlineOnly: true}).read(inlineParser, source[start:end])
	if err != nil {
		return nil, err
	}
	nodes := []*doc.Node{doc.NewText(source[:start], nil)}
	for i, paragraph := range paragraphs {
		if i > 0 {
			nodes = append(nodes, hardBreak)
		}
		nodes = append(nodes, paragraph.Content...)
	}
	return doc.JoinText(append(nodes, doc.NewText(source[end:], nil))), nil
}

var (
	hardBreak  = doc.New(doc.HardBreak, nil)
	plainLines = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\x00", "\uFFFD")
)

func newPage(blocks []*doc.Node) (*doc.Node, error) {
	if !slices.ContainsFunc(blocks, func(n *doc.Node) bool { return n.Type != doc.FrontMatter }) {
		blocks = append(blocks, doc.New(doc.Paragraph, nil))
	}
	page := doc.New(doc.Doc, nil, blocks...)
	if err := page.Check(); err != nil {
		return nil, err
	}
	return page, nil
}

// clean refuses what cannot be read, and evens out how editors save the rest.
func clean(source string) (string, error) {
	if len(source) > MaxSource {
		return "", fault.New(fault.TooLarge, "the text is larger than %d MiB; split it into pages", MaxSource>>20)
	}
	if !utf8.ValidString(source) {
		number := 0
		for line := range strings.Lines(source) {
			if number++; !utf8.ValidString(line) {
				break
			}
		}
		return "", fault.New(fault.InvalidRequest, "line %d is not valid UTF-8; save the text as UTF-8", number)
	}
	return withPlainLines(strings.TrimPrefix(source, "\uFEFF")), nil
}

func withPlainLines(text string) string {
	if strings.IndexByte(text, '\r') < 0 && strings.IndexByte(text, 0) < 0 {
		return text
	}
	return plainLines.Replace(text)
}

// reader is the state of one parse, shared by goldmark's hooks and the walk of its tree.
type reader struct {
	wholePage       bool
	mayOpenWithYAML bool
	inlineOnly      bool
	keepsLines      bool

	source []byte
	starts *starts // nil unless they are wanted
	syntaxState
	run inlineRun
}

var readerKey = parser.NewContextKey()

func readerOf(pc parser.Context) *reader { return pc.Get(readerKey).(*reader) }

// refusal unwinds a parse that has passed a limit: goldmark's hooks cannot return an error.
type refusal struct{ error }

func (r *reader) read(with parser.Parser, source string) (blocks []*doc.Node, err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case refusal:
			err = cause.error
		default:
			panic(cause)
		}
	}()
	if !strings.HasSuffix(source, "\n") {
		source += "\n"
	}
	r.source = util.StringToReadOnlyBytes(source)
	pc := parser.NewContext()
	pc.Set(readerKey, r)
	return r.blocks(with.Parse(r.source, parser.WithContext(pc)), nil), nil
}
