package markdown

import (
	"regexp"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
	"github.com/yuin/goldmark/v2/util"

	"stet/domain/doc"
)

// Models write math as LaTeX does, in \( \) and \[ \]. To CommonMark those are escaped
// brackets, as some exporters write all of theirs, so what they hold must look like TeX.
var looksLikeTeX = regexp.MustCompile(`\\[a-zA-Z]{2}|\^|[^\\]_[{\d]|^[a-zA-Z]_\w$|^[a-zA-Z](\(\w\))? ?=|^\s.*\S.*\s$|^[f-hj-np-zA-Z]$`)

// cutTeX returns what stands before the closing bracket, if that is the next to be escaped.
// Looking no further keeps the cost linear.
func cutTeX(s string, closer byte) (tex, after string, found bool) {
	for i := 0; i+1 < len(s) && s[i] != '`'; i++ {
		if s[i] != '\\' {
			continue
		}
		if i++; strings.IndexByte("()[]", s[i]) >= 0 {
			return s[:i-1], s[i+1:], s[i] == closer
		}
	}
	return "", "", false
}

// parseTeX reads \(tex\). The writer escapes a parenthesis only behind a bracket, where this reads none.
func parseTeX(_ ast.Node, block text.Reader, _ parser.Context) ast.Node {
	line, at := peek(block)
	rest, opens := strings.CutPrefix(line, `\(`)
	if !opens || at.Start > 0 && block.Source()[at.Start-1] == ']' {
		return nil
	}
	tex, after, found := cutTeX(rest, ')')
	if !found || !looksLikeTeX.MatchString(tex) {
		return nil
	}
	block.Advance(len(line) - len(after))
	return newInline(doc.New(doc.InlineMath, doc.Attrs{"tex": strings.TrimSpace(tex)}), nil)
}

// texBlocks reads from a \[ that opens a line to a \] that ends one.
type texBlocks struct{ mathBlocks }

func (texBlocks) Trigger() []byte { return []byte{'\\'} }

func (texBlocks) Open(_ ast.Node, block text.Reader, pc parser.Context) (ast.Node, parser.State) {
	line, at := peek(block)
	first, opens := strings.CutPrefix(line[pc.BlockOffset():], `\[`)
	if !opens {
		return nil, parser.NoChildren
	}
	tex, after, found := cutTeX(util.BytesToReadOnlyString(block.Source()[at.Stop-len(first):]), ']')
	after, _, _ = strings.Cut(after, "\n")
	standsAlone := strings.TrimSpace(first) == ""
	if !found || strings.TrimSpace(after) != "" || strings.Contains(tex, "\n\n") ||
		!standsAlone && (strings.Contains(tex, "\n") || !looksLikeTeX.MatchString(tex)) {
		return nil, parser.NoChildren
	}
	return openMath(block, first, `\]`), parser.NoChildren
}
