package markdown

import (
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"

	"stet/domain/doc"
)

func sourceOf(n *doc.Node) string { return withPlainLines(n.PlainText()) }

// source writes front matter, math or HTML in its own syntax if that reads
// back the same, and otherwise in a fence.
func (w *writer) source(n *doc.Node) {
	source := sourceOf(n)
	switch {
	case n.Type == doc.FrontMatter && fitsFrontMatter(source):
		w.between("---", "", source)
	case n.Type == doc.MathBlock && !strings.Contains(source, "$$"):
		w.between("$$", "", source)
	case n.Type == doc.HTMLBlock && fitsHTML(source):
		w.lines(source)
	default:
		w.fence(rawFences[n.Type], source)
	}
}

func (w *writer) fence(info, source string) {
	longest := 2
	if strings.Contains(source, "```") {
		for line := range strings.Lines(source) {
			if line = strings.TrimLeft(line, " \t"); strings.HasPrefix(line, "`") {
				longest = max(longest, runLength(line))
			}
		}
	}
	w.between(strings.Repeat("`", longest+1), info, source)
}

func (w *writer) between(fence, info, source string) {
	w.write(fence)
	w.write(info)
	if source != "" {
		w.linesBelow(source)
	}
	w.newLine()
	w.write(fence)
}

func infoString(language string) string {
	info := encode(strings.TrimSpace(language), "", "`")
	if strings.HasPrefix(info, "{=") {
		for _, raw := range rawFences {
			if info == raw {
				return `\` + info
			}
		}
	}
	return info
}

func fitsFrontMatter(source string) bool {
	yaml, _, found := cutFrontMatter("---\n" + source + "\n---")
	return source == "" || found && yaml == source
}

// fitsHTML reports whether source reads back as one block, and leaves the next block alone.
func fitsHTML(source string) bool {
	blocks, err := ParseBlocks(source + "\n\nnext")
	return err == nil && len(blocks) == 2 && blocks[0].Type == doc.HTMLBlock && blocks[0].PlainText() == source
}

// htmlKind returns which of CommonMark's seven kinds of HTML block the text opens, or 0.
func htmlKind(source string) ast.HTMLBlockKind {
	first, _, _ := strings.Cut(source, "\n")
	node, _ := parser.NewHTMLBlockParser().Open(nil, text.NewReader([]byte(first+"\n"), decoder), parser.NewContext())
	if block, ok := node.(*ast.HTMLBlock); ok {
		return block.HTMLBlockKind
	}
	return 0
}
