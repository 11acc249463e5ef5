package markdown

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/util"

	"stet/domain/doc"
)

const breakAndNewLine = "\\\n"

// newlineBeforeSyntax finds the line ends in inline HTML that could let a block start.
var newlineBeforeSyntax = regexp.MustCompile(`\n([^a-zA-Z])`)

func (l *line) leaf(nodes []*doc.Node, i int) {
	n := nodes[i]
	var next *doc.Node
	if i+1 < len(nodes) {
		next = nodes[i+1]
	}
	switch n.Type {
	case doc.HardBreak:
		// goldmark misses a break that follows an escaped backslash.
		if l.place != inParagraph || next == nil || next.Type == doc.InlineHTML || strings.HasSuffix(l.textAt(len(l.pieces)-1), `\`) {
			l.add(syntax, "<br>")
		} else {
			l.add(syntax, breakAndNewLine)
		}
	case doc.Image, doc.InlineImage:
		l.link("![", n.Str("alt"), n.Str("src"), n.Str("title"))
	case doc.Mention:
		l.link("[", "@"+n.Str("label"), mentionScheme+n.Str("member"), "")
	case doc.Embed, doc.WikiLink:
		l.add(syntax, wikiLinkOf(n))
	case doc.FootnoteRef:
		l.add(syntax, footnoteLabel(n))
	case doc.InlineMath:
		l.add(syntax, mathOf(n.Str("tex"), next != nil && next.Text != "" && util.IsNumeric(next.Text[0])))
	case doc.InlineHTML:
		if markOfTag[n.Str("source")] != nil {
			l.strays = append(l.strays, len(l.pieces))
		}
		l.add(syntax, l.htmlOf(n.Str("source")))
	}
}

func (l *line) link(opening, text, href, title string) {
	l.add(syntax, opening)
	l.addText(linkText, text)
	l.add(syntax, "]("+linkTarget(href, title, false)+")")
}

func (l *line) htmlOf(source string) string {
	switch {
	case !strings.Contains(source, "\n"):
		return source
	case l.place == inParagraph:
		return newlineBeforeSyntax.ReplaceAllString(source, " $1")
	}
	return strings.ReplaceAll(source, "\n", " ")
}

func wikiLinkOf(n *doc.Node) string {
	inside := encode(n.Str("target"), "", `[]|`)
	if rest, found := strings.CutSuffix(inside, `\\`); found {
		inside = rest + entity('\\')
	}
	if rest, found := strings.CutPrefix(inside, " "); found {
		inside = entity(' ') + rest
	}
	if label := n.Str("label"); label != "" {
		inside += "|" + encode(label, "", "[]")
	}
	if n.Type == doc.Embed || n.Bool("embed") {
		return "![[" + inside + "]]"
	}
	return "[[" + inside + "]]"
}

func footnoteLabel(n *doc.Node) string {
	return "[^" + encode(cmp.Or(n.Str("label"), "_"), "", "[] ") + "]"
}

func mathOf(tex string, beforeDigit bool) string {
	tex = strings.ReplaceAll(withPlainLines(tex), "\n", " ")
	if beforeDigit || tex != strings.TrimSpace(tex) || endOfTeX(tex+"$") != len(tex) {
		return "$" + codeSpanOf(tex) + "$"
	}
	return "$" + tex + "$"
}

func codeSpanOf(code string) string {
	longest := 0
	for rest := code; strings.Contains(rest, "`"); {
		rest = rest[strings.IndexByte(rest, '`'):]
		length := runLength(rest)
		longest, rest = max(longest, length), rest[length:]
	}
	fence, first, last := strings.Repeat("`", longest+1), code[0], code[len(code)-1]
	if first == '`' || last == '`' || first == ' ' && last == ' ' && !util.IsBlank([]byte(code)) {
		return fence + " " + code + " " + fence
	}
	return fence + code + fence
}

// isAutolink reports text that shows its own address, and can stand in angle brackets.
func isAutolink(n *doc.Node, link doc.Mark) bool {
	href, text := link.Str("href"), util.StringToReadOnlyBytes(n.Text)
	if n.Type != doc.Text || !strings.HasSuffix(href, n.Text) || link.Str("title") != "" {
		return false
	}
	if parser.ScanEmail(text) == len(text) {
		return href == "mailto:"+n.Text && util.IsAlphaNumeric(text[0])
	}
	return href == n.Text && parser.ScanURL(text) == len(text)
}

// linkTarget writes an address and a title as they stand in a link's parentheses, or in a definition.
func linkTarget(href, title string, inDefinition bool) string {
	var target string
	switch {
	case strings.Contains(href, " "), strings.HasPrefix(href, "<"), href == "" && (title != "" || inDefinition):
		target = "<" + encode(href, "<>", "") + ">"
	case isBalanced(href):
		target = encode(href, "", "")
	default:
		target = encode(href, "()", "")
	}
	if title != "" {
		target += ` "` + encode(title, `"`, "") + `"`
	}
	return target
}

// isBalanced reports parentheses that pair up within the depth that every reader allows.
func isBalanced(href string) bool {
	depth := 0
	for i := 0; i < len(href) && depth >= 0 && depth <= 3; i++ {
		switch href[i] {
		case '(':
			depth++
		case ')':
			depth--
		}
	}
	return depth == 0
}

// encode is the inverse of decode. It puts a backslash before some characters and writes others as entities.
func encode(s, backslashed, asEntities string) string {
	var out []byte
	copied := 0
	for i := range len(s) {
		c := s[i]
		switch {
		case c > '`' && c != '|':
		case c < ' ' || strings.IndexByte(asEntities, c) >= 0:
			out, copied = append(append(out, s[copied:i]...), entity(rune(c))...), i+1
		case c == '\\' && (i+1 == len(s) || s[i+1] <= ' ' || util.IsPunct(s[i+1])),
			c == '&' && startsEntity(s[i:]), strings.IndexByte(backslashed, c) >= 0:
			out, copied = append(append(out, s[copied:i]...), '\\'), i
		}
	}
	if out == nil {
		return s
	}
	return string(append(out, s[copied:]...))
}

func entity(r rune) string {
	if r == 0 {
		return "\uFFFD" // what every reader makes of it
	}
	return "&#" + strconv.Itoa(int(r)) + ";"
}

func startsEntity(s string) bool {
	s = s[:min(len(s), 40)]
	end := strings.IndexAny(s[1:], `;&\`) + 1
	return s[end] == ';' && decode(s[:end+1]) != s[:end+1]
}
