package markdown

import (
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
	"github.com/yuin/goldmark/v2/util"

	"stet/domain/doc"
)

// mathBlocks reads from a $$ that opens a line to a $$ that ends one.
type mathBlocks struct{ interrupting }

func (mathBlocks) Trigger() []byte { return []byte{'$'} }

func (mathBlocks) Open(_ ast.Node, block text.Reader, pc parser.Context) (ast.Node, parser.State) {
	line, at := peek(block)
	first, opens := strings.CutPrefix(line[pc.BlockOffset():], "$$")
	if !opens || !mathCloses(util.BytesToReadOnlyString(block.Source()[at.Stop-len(first):])) {
		return nil, parser.NoChildren
	}
	return openMath(block, first, "$$"), parser.NoChildren
}

// openMath starts a block with the rest of its first line.
func openMath(block text.Reader, first, closer string) ast.Node {
	node := newBlock(doc.MathBlock)
	node.closer = closer
	first, _, node.closed = strings.Cut(first, closer)
	if first = strings.TrimSpace(first); first != "" {
		node.lines = []string{first}
	}
	block.AdvanceToEOL()
	return node
}

// mathCloses looks ahead, so that a stray $$ does not swallow the page. Only
// math whose dollars stand on lines of their own may hold a blank line.
func mathCloses(rest string) bool {
	tex, after, found := strings.Cut(rest, "$$")
	after, _, _ = strings.Cut(after, "\n")
	if !found || strings.TrimSpace(after) != "" {
		return false
	}
	return !strings.Contains(tex, "\n\n") ||
		strings.HasPrefix(strings.TrimLeft(tex, " \t"), "\n") && strings.HasSuffix(strings.TrimRight(tex, " \t>"), "\n")
}

func (mathBlocks) Continue(node ast.Node, block text.Reader, _ parser.Context) parser.State {
	math := node.(*ownBlock)
	if math.closed {
		return parser.Close
	}
	line, _ := peek(block)
	tex, _, closes := strings.Cut(strings.TrimSuffix(line, "\n"), math.closer)
	if !closes || strings.TrimSpace(tex) != "" {
		math.lines = append(math.lines, tex)
	}
	block.AdvanceToEOL()
	if closes {
		return parser.Close
	}
	return parser.Continue | parser.NoChildren
}

// parseMath reads $tex$, $$tex$$ and $`tex`$.
func parseMath(parent ast.Node, block text.Reader, pc parser.Context) ast.Node {
	line, at := peek(block)
	number, _ := block.Position()
	dollars, tex := runLength(line), ""
	block.Advance(dollars)
	if dollars == 1 && strings.HasPrefix(line, "$`") {
		if code := codeSpan(parent, block, pc); code != nil && block.Peek() == '$' {
			tex = code.Value.Value(block.Source())
			block.Advance(1)
		}
	} else if dollars == 2 || dollars == 1 && len(line) > 1 && !util.IsSpace(line[1]) {
		tex = readTeX(block, dollars)
	}
	if tex == "" {
		block.SetPosition(number, at)
		return asText(parent, block, dollars)
	}
	return newInline(doc.New(doc.InlineMath, doc.Attrs{"tex": tex}), nil)
}

// readTeX reads up to the next dollar, which must close the math. Looking no
// further keeps prices as text, and the cost linear.
func readTeX(block text.Reader, dollars int) string {
	var tex strings.Builder
	for line, _ := peek(block); line != ""; line, _ = peek(block) {
		end := endOfTeX(line)
		tex.WriteString(line[:end])
		if end == len(line) {
			block.AdvanceLine()
			continue
		}
		if dollars == 1 && !closesMath(line, end) || !strings.HasPrefix(line[end:], "$$"[:dollars]) {
			break
		}
		block.Advance(end + dollars)
		return strings.ReplaceAll(strings.Trim(tex.String(), " \t\n"), "\n", " ")
	}
	return ""
}

// endOfTeX finds the first dollar or backtick that no backslash guards, or else the end.
func endOfTeX(s string) int {
	for i := 0; i < len(s); i++ {
		switch s[i] {
		case '\\':
			i++
		case '$', '`':
			return i
		}
	}
	return len(s)
}

// closesMath is Pandoc's rule: no space before the dollar, and no digit after it.
func closesMath(s string, at int) bool {
	return s[at] == '$' && at > 0 && !util.IsSpace(s[at-1]) && (at+1 == len(s) || !util.IsNumeric(s[at+1]))
}
