package markdown

import (
	"slices"
	"sort"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
	"github.com/yuin/goldmark/v2/util"

	"stet/domain/doc"
	"stet/domain/fault"
)

// This file wraps those of goldmark's parsers whose cost can grow faster than their input.

// shallow refuses a container that is nested too deep for a page, before the rest is read.
type shallow struct{ parser.BlockParser }

func (s shallow) Open(parent ast.Node, block text.Reader, pc parser.Context) (ast.Node, parser.State) {
	node, state := s.BlockParser.Open(parent, block, pc)
	if node != nil && len(pc.OpenedBlocks()) > doc.MaxDepth {
		depth := 0
		for ; parent != nil; parent = parent.Parent() {
			if parent.Kind() != ast.KindList {
				depth++
			}
		}
		if depth > doc.MaxDepth {
			panic(refusal{doc.TooDeep()})
		}
	}
	return node, state
}

// Continue bounds the visits to open containers. Any line but a blank one pays for each with a byte of its own.
func (s shallow) Continue(node ast.Node, block text.Reader, pc parser.Context) parser.State {
	r := readerOf(pc)
	if r.visits++; r.visits > 2*len(r.source)+spareVisits {
		panic(refusal{fault.New(fault.TooLarge, "too many blank lines stand deep within lists; remove some, or nest less")})
	}
	return s.BlockParser.Continue(node, block, pc)
}

const spareVisits = 1 << 20

// skipBlankRun goes to the last of the empty lines between blocks of a list, as goldmark shows each one to every open item.
func skipBlankRun(block text.Reader, pc parser.Context) {
	if pc.LastOpenedBlock().Node.Kind() != ast.KindListItem {
		return // in code they are content
	}
	for source := block.Source(); ; block.AdvanceLine() {
		_, line := block.PeekLine()
		if source[line.Start-1] != '\n' || line.Stop == len(source) || source[line.Stop] != '\n' {
			return
		}
	}
}

const (
	maxOpenBrackets = 128 // goldmark visits each of them for every link
	maxLabel        = 999 // CommonMark's limit
)

// links also notes which definitions are used.
type links struct{ parser.InlineParser }

// bracketState stands in for the reader, whose ValueBetween walks the whole paragraph.
type bracketState struct {
	text.Reader
	lines []text.Segment
	open  int
}

func (b *bracketState) ValueBetween(start, stop int) text.MultiLineValue {
	if stop-start > maxLabel {
		return text.MultiLineValue{}
	}
	first := sort.Search(len(b.lines), func(i int) bool { return b.lines[i].Stop > start })
	return text.NewBlockReader(b.Source(), b.lines[first:], decoder).ValueBetween(start, stop)
}

func (l links) Parse(parent ast.Node, block text.Reader, pc parser.Context) ast.Node {
	r := readerOf(pc)
	closing := block.Peek() == ']'
	if closing {
		r.brackets.open = max(r.brackets.open-1, 0)
	} else if r.brackets.open >= maxOpenBrackets {
		l.CloseBlock(parent, block, pc)
	}
	r.brackets.Reader, r.brackets.lines = block, parent.(ast.BlockNode).Source()
	node := l.InlineParser.Parse(parent, &r.brackets, pc)
	switch node := node.(type) {
	case nil:
	case *ast.Link:
		r.noteUse(node.Reference, node.Destination)
	case *ast.Image:
		r.noteUse(node.Reference, node.Destination)
	default:
		r.brackets.open++
	}
	return node
}

func (r *reader) noteUse(reference *ast.ReferenceLink, address text.SingleLineValue) {
	if reference != nil {
		put(&r.used, address.Index().Start, true)
	}
}

func (l links) CloseBlock(parent ast.Node, block text.Reader, pc parser.Context) {
	readerOf(pc).brackets.open = 0
	l.InlineParser.(parser.CloseBlocker).CloseBlock(parent, block, pc)
}

// definitions hands goldmark a long run of link definitions in batches, as it
// copies the rest of the paragraph for each one that it finds.
type definitions struct{}

func (definitions) Transform(node *ast.Paragraph, block text.Reader, pc parser.Context) {
	lines := node.Source()
	opens := func(line text.Segment) bool { return block.Source()[line.Start] == '[' }
	for len(lines) > 0 && opens(lines[0]) {
		end := min(len(lines), 256)
		for end < len(lines) && end < 512 && !opens(lines[end]) {
			end++
		}
		batch := ast.NewParagraph()
		batch.SetSource(slices.Clone(lines[:end]))
		batch.SetBlankPreviousLines(node.HasBlankPreviousLines())
		node.Parent().InsertBefore(node, batch)
		parser.LinkReferenceParagraphTransformer.Transform(batch, block, pc)
		if batch.Parent() != nil {
			node.Parent().RemoveChild(batch)
			lines = lines[end-len(batch.Source()):]
			break
		}
		lines = lines[end:]
	}
	if len(lines) < len(node.Source()) {
		keepLines(node, lines)
	}
}

// keepLines leaves a paragraph with only those lines, and removes it if there are none.
func keepLines(node *ast.Paragraph, lines []text.Segment) {
	node.SetSource(lines)
	if len(lines) == 0 {
		node.Parent().RemoveChild(node)
	}
}

// backtickState remembers, once a search for closing backticks has failed in a
// textblock, where the last run of each length stands in it.
type backtickState struct {
	in   ast.Node
	last map[int]int
}

func parseCodeSpan(parent ast.Node, block text.Reader, pc parser.Context) ast.Node {
	if code := codeSpan(parent, block, pc); code != nil {
		return code
	}
	line, _ := peek(block)
	return asText(parent, block, runLength(line))
}

// codeSpan reads a code span, or leaves the reader where it is.
func codeSpan(parent ast.Node, block text.Reader, pc parser.Context) *ast.CodeSpan {
	known := &readerOf(pc).backticks
	line, at := peek(block)
	if known.in == parent && known.last[runLength(line)] <= at.Start {
		return nil
	}
	number, _ := block.Position()
	if code, ok := parser.NewCodeSpanParser().Parse(parent, block, pc).(*ast.CodeSpan); ok {
		return code
	}
	block.SetPosition(number, at)
	*known = backtickState{in: parent, last: map[int]int{}}
	lines := parent.(ast.BlockNode).Source()
	source := util.BytesToReadOnlyString(block.Source()[:lines[len(lines)-1].Stop])
	for pos := at.Start; ; {
		gap := strings.IndexByte(source[pos:], '`')
		if gap < 0 {
			return nil
		}
		length := runLength(source[pos+gap:])
		known.last[length] = pos + gap
		pos += gap + length
	}
}
