package markdown

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"stet/domain/doc"
)

var marksInHTML = map[string]*doc.MarkType{
	"b": doc.Bold, "strong": doc.Bold, "i": doc.Italic, "em": doc.Italic, "cite": doc.Italic, "var": doc.Italic,
	"s": doc.Strike, "del": doc.Strike, "strike": doc.Strike, "u": doc.Underline, "ins": doc.Underline, "mark": doc.Highlight,
	"code": doc.Code, "tt": doc.Code, "kbd": doc.Code, "samp": doc.Code,
}

// marksInStyle are how word processors write marks.
var marksInStyle = map[string]*doc.MarkType{
	"font-weight:bold": doc.Bold, "font-weight:700": doc.Bold, "font-weight:600": doc.Bold, "font-style:italic": doc.Italic,
	"text-decoration:underline": doc.Underline, "text-decoration:line-through": doc.Strike,
}

func isHTMLSpace(r rune) bool { return r == ' ' || r == '\n' || r == '\t' || r == '\r' || r == '\f' }

// text adds words with their spaces collapsed, as a browser shows them.
func (f *flow) text(text string, marks doc.Marks) {
	text = strings.ReplaceAll(text, "\uFEFF", "")
	words := strings.Join(strings.FieldsFunc(text, isHTMLSpace), " ")
	if isHTMLSpace(lastRune(text)) && words != "" {
		words += " "
	}
	if last := len(f.line) - 1; isHTMLSpace(firstRune(text)) && last >= 0 && f.line[last].Type != doc.HardBreak && !strings.HasSuffix(f.line[last].Text, " ") {
		words = " " + words
	}
	if text != "" && words != "" {
		f.line = append(f.line, doc.NewText(words, marks))
	}
}

// trimLine drops the spaces at the end of the line so far.
func (f *flow) trimLine() {
	if last := len(f.line) - 1; last >= 0 && f.line[last].Type == doc.Text {
		f.line[last] = doc.NewText(strings.TrimSuffix(f.line[last].Text, " "), f.line[last].Marks)
	}
}

func (f *flow) endLine() {
	f.trimLine()
	line, shows := f.line, func(n *doc.Node) bool {
		return n.Type != doc.HardBreak && (n.Type != doc.Text || strings.TrimSpace(n.Text) != "")
	}
	if f.line = nil; !slices.ContainsFunc(line, shows) {
		return
	}
	for !shows(line[len(line)-1]) {
		line = line[:len(line)-1]
	}
	paragraph := doc.New(doc.Paragraph, nil, line...)
	if !f.nested || len(f.blocks) > 0 {
		paragraph = standingAlone(paragraph)
	}
	f.add(paragraph)
}

func (f *flow) atom(t *doc.Type, attrs doc.Attrs, marks doc.Marks) {
	f.line = append(f.line, doc.New(t, attrs).WithMarks(marks))
}

func (f *flow) inline(n *html.Node, marks doc.Marks) {
	switch src := HTMLAttr(n, "src"); {
	case n.Data == "br":
		f.trimLine()
		f.line = append(f.line, hardBreak)
	case n.Data == "img":
		f.image(n, src, marks)
	case n.Data == "input":
		f.checkbox(n, marks)
	case n.Data == "iframe" || n.Data == "embed" || n.Data == "object" || src != "" && slices.Contains([]string{"video", "audio", "source"}, n.Data):
		if src = cmp.Or(src, HTMLAttr(n, "data")); src != "" {
			f.text(cmp.Or(HTMLAttr(n, "title"), src), withLink(marks, src, ""))
		}
	case (n.Data == "math" || HasClass(n, "katex")) && f.math(n, marks):
	case n.Data == "span" && HasClass(n, "math"):
		f.atom(doc.InlineMath, doc.Attrs{"tex": HTMLText(n)}, marks)
	case HasClass(n, "footnote-ref") && hasAttr(n, "data-label"):
		f.atom(doc.FootnoteRef, doc.Attrs{"label": HTMLAttr(n, "data-label")}, marks)
	case HasClass(n, "wiki-link") && hasAttr(n, "data-target"):
		f.atom(doc.WikiLink, doc.Attrs{"target": HTMLAttr(n, "data-target"), "label": HTMLAttr(n, "data-label"), "embed": hasAttr(n, "data-embed")}, marks)
	case n.Data == "code" && HasClass(n, "html"):
		f.atom(doc.InlineHTML, doc.Attrs{"source": HTMLText(n)}, marks)
	case n.Data == "sup" || n.Data == "sub": // there is no mark for them, and 10² must not become 102
		f.atom(doc.InlineHTML, doc.Attrs{"source": "<" + n.Data + ">"}, marks)
		f.children(n, marks)
		f.atom(doc.InlineHTML, doc.Attrs{"source": "</" + n.Data + ">"}, marks)
	default:
		f.children(n, marksOf(n, marks))
	}
}

func withLink(marks doc.Marks, href, title string) doc.Marks {
	return marks.With(doc.NewMark(doc.Link, doc.Attrs{"href": strings.TrimSpace(href), "title": title}))
}

func marksOf(n *html.Node, marks doc.Marks) doc.Marks {
	if href := HTMLAttr(n, "href"); n.Data == "a" && href != "" {
		return withLink(marks, href, HTMLAttr(n, "title"))
	}
	style := strings.ReplaceAll(HTMLAttr(n, "style"), " ", "")
	if mark := marksInHTML[n.Data]; mark != nil && (mark != doc.Bold || !strings.Contains(style, "font-weight:normal")) {
		marks = marks.With(doc.NewMark(mark, nil))
	}
	for rule := range strings.SplitSeq(style, ";") {
		if mark := marksInStyle[rule]; mark != nil {
			marks = marks.With(doc.NewMark(mark, nil))
		}
	}
	return marks
}

func (f *flow) image(n *html.Node, src string, marks doc.Marks) {
	if src == "" {
		f.text(HTMLAttr(n, "alt"), marks)
		return
	}
	// Of marks, only a link to somewhere else means anything on a picture.
	link, _ := marks.Find(doc.Link)
	if marks = nil; link.Type != nil && link.Str("href") != src {
		marks = doc.Marks{link}
	}
	f.atom(doc.InlineImage, doc.Attrs{"src": src, "alt": HTMLAttr(n, "alt"), "title": HTMLAttr(n, "title")}, marks)
}

func (f *flow) checkbox(n *html.Node, marks doc.Marks) {
	switch checked := hasAttr(n, "checked"); {
	case HTMLAttr(n, "type") != "checkbox":
	case f.nested && len(f.blocks)+len(f.line) == 0 && inItem(n):
		f.checked = checked
	case checked:
		f.text("☑ ", marks)
	default:
		f.text("☐ ", marks)
	}
}

func inItem(n *html.Node) bool {
	for n = n.Parent; n != nil && (n.Data == "label" || n.Data == "p" || n.Data == "span" || n.Data == "div"); {
		n = n.Parent
	}
	return n != nil && n.Data == "li"
}

// math reads the TeX that KaTeX and others keep beside a formula, and reports whether there is any.
func (f *flow) math(n *html.Node, marks doc.Marks) bool {
	display := HTMLAttr(n, "display") == "block"
	for inner := range n.Descendants() {
		display = display || HTMLAttr(inner, "display") == "block"
		if inner.Data != "annotation" || HTMLAttr(inner, "encoding") != "application/x-tex" {
			continue
		}
		tex := HTMLText(inner)
		if display {
			f.endLine()
			f.add(sourceBlock(doc.MathBlock, trimTeX(tex)))
		} else {
			f.atom(doc.InlineMath, doc.Attrs{"tex": trimTeX(strings.Join(strings.Fields(tex), " "))}, marks)
		}
		return true
	}
	return false
}

// trimTeX spares the space of a closing "\ ".
func trimTeX(tex string) string {
	if tex = strings.TrimSpace(tex); (len(tex)-len(strings.TrimRight(tex, `\`)))%2 == 1 {
		tex += " {}"
	}
	return tex
}
