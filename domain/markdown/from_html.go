package markdown

import (
	"slices"
	"strings"

	"golang.org/x/net/html"

	"stet/domain/doc"
)

// FromHTML reads the content of a page of HTML. It runs and fetches nothing.
func FromHTML(source string) (*doc.Node, error) {
	root, err := ParseHTML(source)
	if err != nil {
		return nil, err
	}
	page, _, err := FromElement(root)
	return page, err
}

// ParseHTML returns the tree of elements, for those who tidy it before FromElement.
func ParseHTML(source string) (*html.Node, error) {
	source, err := clean(source)
	if err != nil {
		return nil, err
	}
	root, err := html.ParseWithOptions(strings.NewReader(source), html.ParseOptionEnableScripting(false))
	if err != nil {
		return nil, doc.TooDeep() // HTML has no other way to be wrong
	}
	return root, nil
}

// FromElement reads what an element holds. names gives, for the ids of elements,
// the number of the block that each became part of, counting all blocks in order from 0.
func FromElement(root *html.Node) (page *doc.Node, names map[string]int, err error) {
	r := &htmlReader{names: map[*doc.Node][]string{}}
	blocks := r.within(root, nil)
	if r.cells > MaxCells {
		return nil, nil, tooManyCells()
	}
	for i, block := range blocks {
		if block.Type == doc.FrontMatter && i > 0 {
			blocks[i] = doc.New(doc.CodeBlock, doc.Attrs{"language": "yaml"}, block.Content...)
		}
	}
	if page, err = newPage(blocks); err != nil {
		return nil, nil, err
	}
	names, number := map[string]int{}, 0
	var visit func(blocks []*doc.Node)
	visit = func(blocks []*doc.Node) {
		for _, block := range blocks {
			for _, name := range r.names[block.Head()] {
				names[name] = number
			}
			number++
			visit(block.Children())
		}
	}
	visit(page.Content)
	return page, names, nil
}

// htmlReader is the state of one reading.
type htmlReader struct {
	waiting []string               // ids that the next block will take
	names   map[*doc.Node][]string // by the head of a block
	cells   int
}

// named gives a block the ids that were met since the last one.
func (r *htmlReader) named(head *doc.Node) *doc.Node {
	if len(r.waiting) > 0 {
		r.names[head], r.waiting = append(r.names[head], r.waiting...), nil
	}
	return head
}

// HTMLAttr returns the value of an element's attribute, or nothing.
func HTMLAttr(n *html.Node, name string) string {
	value, _ := htmlAttr(n, name)
	return value
}

func htmlAttr(n *html.Node, name string) (value string, has bool) {
	for _, a := range n.Attr {
		if a.Key == name {
			return a.Val, true
		}
	}
	return "", false
}

func hasAttr(n *html.Node, name string) bool {
	_, has := htmlAttr(n, name)
	return has
}

// HasClass reports whether an element is of a class.
func HasClass(n *html.Node, class string) bool {
	classes := HTMLAttr(n, "class")
	return strings.Contains(classes, class) && slices.Contains(strings.Fields(classes), class)
}

// HTMLText returns all the text in an element as it is written, with a line end for each break. n may be nil.
func HTMLText(n *html.Node) string {
	if n == nil {
		return ""
	}
	var text strings.Builder
	for inner := range n.Descendants() {
		if inner.Type == html.TextNode {
			text.WriteString(inner.Data)
		} else if inner.Data == "br" {
			text.WriteByte('\n')
		}
	}
	return text.String()
}
