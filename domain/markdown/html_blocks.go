package markdown

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"

	"stet/domain/doc"
)

func setOf(names string) map[string]bool {
	set := map[string]bool{}
	for name := range strings.FieldsSeq(names) {
		set[name] = true
	}
	return set
}

var (
	unseenElements = setOf("head title script style template textarea select svg canvas")
	// plainBlocks part paragraphs, and mean nothing more.
	plainBlocks = setOf("p div section article main header footer nav aside figure figcaption address center form fieldset legend dl dd caption summary")
)

// flow gathers the blocks within one element, and the line that is being written.
type flow struct {
	*htmlReader
	blocks  []*doc.Node
	line    []*doc.Node
	checked any  // a checkbox that opened it
	nested  bool // in a wrapper, whose lead stays a paragraph

	counting *doc.Node // the last item of a list
	next     int       // the number after its own
}

// within returns the blocks that an element holds.
func (r *htmlReader) within(n *html.Node, marks doc.Marks) []*doc.Node {
	f := flow{htmlReader: r}
	f.children(n, marks)
	f.endLine()
	return f.blocks
}

func (f *flow) children(n *html.Node, marks doc.Marks) {
	for child := range n.ChildNodes() {
		switch {
		case child.Type == html.TextNode:
			f.text(child.Data, marks)
		case child.Type == html.ElementNode && !unseenElements[child.Data]:
			f.element(child, marks)
		}
	}
}

func (f *flow) element(n *html.Node, marks doc.Marks) {
	read := blockReader(n)
	if read != nil {
		f.endLine()
	}
	if f.note(n); read == nil {
		f.inline(n, marks)
		return
	}
	read(f, n, marks)
	f.endLine()
}

// note keeps an element's names for the block that it will be part of.
func (f *flow) note(n *html.Node) {
	for _, name := range []string{"id", "data-id", "name"} {
		if id := HTMLAttr(n, name); id != "" {
			f.waiting = append(f.waiting, id)
		}
	}
}

func blockReader(n *html.Node) func(*flow, *html.Node, doc.Marks) {
	switch n.Data {
	case "h1", "h2", "h3", "h4", "h5", "h6":
		return (*flow).heading
	case "ul", "ol", "menu":
		return (*flow).list
	case "li":
		return func(f *flow, n *html.Node, marks doc.Marks) { f.item(n, marks, doc.Attrs{}) }
	case "pre":
		return (*flow).code
	case "table":
		return (*flow).table
	case "details":
		return (*flow).details
	case "blockquote":
		return func(f *flow, n *html.Node, marks doc.Marks) { f.wrap(doc.Blockquote, nil, n, marks) }
	case "hr":
		return func(f *flow, _ *html.Node, _ doc.Marks) { f.add(doc.New(doc.Divider, nil)) }
	case "dt":
		return func(f *flow, n *html.Node, marks doc.Marks) { f.children(n, marks.With(doc.NewMark(doc.Bold, nil))) }
	}
	if plainBlocks[n.Data] {
		return (*flow).plain
	}
	return nil
}

func (f *flow) add(block *doc.Node) { f.blocks = append(f.blocks, f.named(block)) }

// plain also reads the blocks that Stet's own HTML marks by class.
func (f *flow) plain(n *html.Node, marks doc.Marks) {
	switch {
	case HasClass(n, "callout"):
		attrs := doc.Attrs{"kind": cmp.Or(HTMLAttr(n, "data-kind"), "note"), "titled": hasAttr(n, "data-titled")}
		if fold := HTMLAttr(n, "data-fold"); fold == "+" || fold == "-" {
			attrs["fold"] = fold
		}
		f.wrap(doc.Callout, attrs, n, marks)
	case HasClass(n, "footnote") && hasAttr(n, "data-label"):
		f.wrap(doc.Footnote, doc.Attrs{"label": HTMLAttr(n, "data-label")}, n, marks)
	case HasClass(n, "embed") && hasAttr(n, "data-target"):
		f.add(doc.New(doc.Embed, doc.Attrs{"target": HTMLAttr(n, "data-target"), "label": HTMLAttr(n, "data-label")}))
	default:
		f.children(n, marks)
	}
}

func (f *flow) heading(n *html.Node, marks doc.Marks) {
	if content := f.oneLine(n, marks); len(content) > 0 {
		f.add(doc.New(doc.Heading, doc.Attrs{"level": int(n.Data[1] - '0')}, content...))
	}
}

// inside reads the content of a wrapper, which opens with a paragraph.
func (f *flow) inside(n *html.Node, marks doc.Marks) (content []*doc.Node, checked any) {
	inner := flow{htmlReader: f.htmlReader, nested: true}
	inner.children(n, marks)
	inner.endLine()
	if len(inner.blocks) == 0 || inner.blocks[0].Type != doc.Paragraph {
		inner.blocks = slices.Insert(inner.blocks, 0, f.named(doc.New(doc.Paragraph, nil)))
	}
	return inner.blocks, inner.checked
}

func (f *flow) wrap(t *doc.Type, attrs doc.Attrs, n *html.Node, marks doc.Marks) {
	content, _ := f.inside(n, marks)
	f.blocks = append(f.blocks, doc.New(t, attrs, content...))
}

// details becomes a callout that folds.
func (f *flow) details(n *html.Node, marks doc.Marks) {
	attrs := doc.Attrs{"fold": "-"}
	for child := range n.ChildNodes() {
		if child.Data == "summary" {
			attrs["titled"] = true
		}
	}
	if hasAttr(n, "open") {
		attrs["fold"] = "+"
	}
	f.wrap(doc.Callout, attrs, n, marks)
}

// htmlNumber reads an attribute that is 1 unless it says otherwise.
func htmlNumber(n *html.Node, name string, least, most int) int {
	number, err := strconv.Atoi(strings.TrimSpace(HTMLAttr(n, name)))
	if err != nil {
		return 1
	}
	return min(max(number, least), most)
}

func (f *flow) code(n *html.Node, _ doc.Marks) {
	source, language := strings.TrimSuffix(HTMLText(n), "\n"), HTMLAttr(n, "data-language")
	for _, element := range []*html.Node{n, n.FirstChild} {
		if element != nil {
			_, class, _ := strings.Cut(HTMLAttr(element, "class"), "language-")
			class, _, _ = strings.Cut(class, " ")
			language = cmp.Or(language, class)
		}
	}
	switch {
	case language == "" && HasClass(n, "math"):
		f.add(sourceBlock(doc.MathBlock, source))
	case language == "" && HasClass(n, "html") && hasAttr(n, "data-id"):
		f.add(sourceBlock(doc.HTMLBlock, source))
	case HasClass(n, "front-matter") && !f.nested:
		f.add(sourceBlock(doc.FrontMatter, source))
	default:
		f.add(doc.New(doc.CodeBlock, doc.Attrs{"language": language}, doc.NewText(source, nil)))
	}
}
