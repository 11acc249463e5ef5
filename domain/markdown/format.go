package markdown

import (
	"strings"
	"sync"

	"stet/domain/doc"
)

// Format writes a page. It ends in one newline.
func Format(page *doc.Node) string {
	w := newWriter(page.Content, true)
	w.blocks(page.Content, false)
	w.write("\n")
	return w.finish()
}

// FormatBlocks writes part of a page, with no newline at its end. Table rows
// may stand without their table.
func FormatBlocks(blocks []*doc.Node) string {
	w := newWriter(blocks, false)
	w.blocks(blocks, false)
	return w.finish()
}

// writer writes lines, each behind the indents and quote marks of the blocks around it.
type writer struct {
	out    []byte
	prefix []byte
	line   line
}

// writers are kept for their buffers.
var writers = sync.Pool{New: func() any { return new(writer) }}

func newWriter(blocks []*doc.Node, wholePage bool) *writer {
	w := writers.Get().(*writer)
	w.out, w.line.labels = w.out[:0], labels{wholePage: wholePage}
	w.line.findLabels(blocks)
	return w
}

func (w *writer) finish() string {
	defer writers.Put(w)
	return string(w.out)
}

func (w *writer) write(s string) { w.out = append(w.out, s...) }

// newLine ends the line and starts one that will have content.
func (w *writer) newLine() { w.out = append(append(w.out, '\n'), w.prefix...) }

func (w *writer) blankLine() {
	w.newLine()
	w.trimSpaces()
}

// trimSpaces takes the spaces off a prefix or marker that nothing follows.
func (w *writer) trimSpaces() {
	for len(w.out) > 0 && w.out[len(w.out)-1] == ' ' {
		w.out = w.out[:len(w.out)-1]
	}
}

// lines continues the line with text, which may hold more lines.
func (w *writer) lines(text string) {
	if len(w.prefix) == 0 {
		w.write(text)
		return
	}
	first, rest, more := strings.Cut(text, "\n")
	w.write(first)
	if more {
		w.linesBelow(rest)
	}
}

func (w *writer) linesBelow(text string) {
	for line := range strings.SplitSeq(text, "\n") {
		if line == "" {
			w.blankLine()
		} else {
			w.newLine()
			w.write(line)
		}
	}
}

// indented runs write with every further line behind one more prefix.
func (w *writer) indented(prefix string, write func()) {
	w.prefix = append(w.prefix, prefix...)
	write()
	w.prefix = w.prefix[:len(w.prefix)-len(prefix)]
}
