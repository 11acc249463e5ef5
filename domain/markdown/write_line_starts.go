package markdown

import (
	"strings"

	"github.com/yuin/goldmark/v2/util"

	"stet/domain/doc"
)

// escapeBlockSyntax escapes text that would open, underline or end a block.
func (l *line) escapeBlockSyntax() {
	switch {
	case l.text == "":
	case l.place == inHeading:
		if rest := strings.TrimRight(l.text, "#"); len(rest) < len(l.text) && util.IsSpace(l.byteAt(len(rest)-1)) {
			l.escape(len(rest))
		}
	case l.place == inParagraph:
		l.guarded = l.text[0] == '<' && !l.isText(0) && htmlKind(l.text) != 0
		if l.text[0] == '[' {
			l.escapeMarkers()
		}
		l.escapeLineStart(0)
		for _, at := range l.special['\n'] {
			l.escapeLineStart(at + 1)
		}
	}
}

func (e *escaper) escapeLineStart(at int) {
	row, _, _ := strings.Cut(e.text[at:], "\n")
	if row == "" {
		return
	}
	spaceAt := func(i int) bool { return i >= len(row) || row[i] == ' ' || row[i] == '\t' }
	c, length := row[0], runLength(row)
	switch {
	case c == '#' && length <= 6 && spaceAt(length), c == '>', (c == '-' || c == '+' || c == '*') && spaceAt(1),
		c == '<' && opensTag(e.byteAt(at+1)):
		e.escape(at)
	case c == '~' && length >= 3, (c == '*' || c == '_' || c == '=') && strings.Trim(row, row[:1]+" \t") == "" &&
		(c == '=' && at > 0 || c != '=' && strings.Count(row, row[:1]) > 1):
		e.escapeRun(at)
	case strings.Trim(row, "|:- \t") == "" && strings.Contains(row, "-"):
		e.escape(at)
	case c == '[':
		if _, end := scanFootnoteLabel(row); end > 0 && e.byteAt(at+end) == ':' {
			e.escape(at + end)
		}
	case util.IsNumeric(c):
		digits := len(row) - len(strings.TrimLeft(row, "0123456789"))
		if mark := e.byteAt(at + digits); digits <= 9 && (mark == '.' || mark == ')') && spaceAt(digits+1) {
			e.escape(at + digits)
		}
	}
}

// escapeMarkers keeps a paragraph from being read as a to-do, a callout or a link definition.
func (e *escaper) escapeMarkers() {
	if todoMarker.MatchString(e.text) || calloutMarker.MatchString(e.text) {
		e.escape(0)
	}
	for _, at := range e.special[']'] {
		if e.kinds[at] == linkText || e.kinds[at] == syntax && e.byteAt(at-1) == '\\' && e.byteAt(at+1) != '(' {
			continue
		}
		if e.byteAt(at+1) == ':' {
			e.escape(at + 1)
			e.guarded = !e.isText(at + 1)
		}
		return
	}
}

// labels are the names that turn text in brackets into a reference.
type labels struct {
	wholePage   bool
	footnotes   map[string]bool
	definitions map[string]bool
	fitting     map[string]bool // inline HTML that has been tried: pages repeat their tags
}

func (l *labels) findLabels(blocks []*doc.Node) {
	for _, n := range blocks {
		switch n.Type {
		case doc.Footnote:
			label, _ := scanFootnoteLabel(footnoteLabel(n))
			put(&l.footnotes, strings.ToLower(decode(label)), true)
		case doc.HTMLBlock:
			if label, _, found := strings.Cut(n.PlainText(), "]:"); found && strings.HasPrefix(label, "[") {
				put(&l.definitions, definitionKey(label[1:]), true)
			}
		}
		if n.Type.IsWrapper() {
			l.findLabels(n.Content)
		}
	}
}

// definitionKey leaves out backslashes, as escapes may yet be added to the text.
func definitionKey(label string) string {
	return util.ToLinkReference([]byte(strings.ReplaceAll(label, `\`, "")))
}

// namesDefinition reports whether s opens with the label of a link definition.
func (l *labels) namesDefinition(s string) bool {
	if l.definitions == nil {
		return false
	}
	end := strings.IndexAny(s[1:], "[]") + 1
	return s[end] == ']' && l.definitions[definitionKey(s[1:end])]
}

// namesFootnote reports whether s opens with what would be read as a reference to a footnote.
func (l *labels) namesFootnote(s string) bool {
	label, length := scanFootnoteLabel(s)
	return length > 0 && (!l.wholePage || l.footnotes[strings.ToLower(label)] || l.footnotes[strings.ToLower(decode(label))])
}
