package source

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/charset"

	"stet/domain/markdown"
	"stet/domain/transfer/pagefile"
)

// contentsPage is the product of an export's own table of contents, which is no page.
const contentsPage = "contents"

var declaredCharset = regexp.MustCompile(`(?i)<meta[^<>]*charset\s*=\s*["']?([\w-]+)`)

// elements reads a file of HTML. One that is not Unicode must name its encoding.
func (s *Source) elements(file string) (root *html.Node, hash string, err error) {
	raw, hash, err := s.bytes(file)
	if err != nil {
		return nil, "", err
	}
	text, err := pagefile.Decode(raw)
	if declared := declaredCharset.FindSubmatch(raw[:min(len(raw), 4096)]); err != nil && declared != nil {
		if encoding, name := charset.Lookup(string(declared[1])); encoding != nil && !strings.HasPrefix(name, "utf") {
			if decoded, failure := encoding.NewDecoder().Bytes(raw); failure == nil && !bytes.ContainsRune(decoded, utf8.RuneError) {
				text, err = pagefile.Decode(decoded)
			}
		}
	}
	if err == nil {
		root, err = markdown.ParseHTML(text)
	}
	return root, hash, err
}

func (s *Source) readHTML(page *Page) (*Content, error) {
	root, hash, err := s.elements(page.File)
	if err != nil {
		return nil, err
	}
	c := &Content{Hash: hash}
	switch title := markdown.HTMLText(first(root, withTag("title"))); {
	case first(root, withID("main-content")) != nil && first(root, withID("title-text")) != nil:
		return c, s.readConfluence(c, page, root)
	case len(s.notion.pages) > 0 && strings.HasPrefix(title, "Export-") && strings.HasSuffix(page.File, "index.html"):
		c.product = contentsPage
		c.setBlocks(nil)
	default:
		c.noteLosses(root, false)
		if err = c.take(root); err != nil {
			return nil, err
		}
		c.title = cmp.Or(pagefile.Title(c.Page), strings.TrimSpace(title))
	}
	return c, nil
}

// take reads an element as the page.
func (c *Content) take(root *html.Node) (err error) {
	c.Page, c.Names, err = markdown.FromElement(root)
	return err
}

type test func(*html.Node) bool

func withTag(tag string) test { return func(n *html.Node) bool { return n.Data == tag } }

func withID(id string) test {
	return func(n *html.Node) bool { return markdown.HTMLAttr(n, "id") == id }
}

func classed(class string) test {
	return func(n *html.Node) bool { return markdown.HasClass(n, class) }
}

// first returns the first element within root that passes, or nil. root may be nil.
func first(root *html.Node, passes test) *html.Node {
	if root == nil {
		return nil
	}
	for n := range root.Descendants() {
		if n.Type == html.ElementNode && passes(n) {
			return n
		}
	}
	return nil
}

// all returns a list, so that its elements may be moved. root may be nil.
func all(root *html.Node, passes test) (found []*html.Node) {
	first(root, func(n *html.Node) bool {
		if passes(n) {
			found = append(found, n)
		}
		return false
	})
	return found
}

func anyElement(*html.Node) bool { return true }

func remove(n *html.Node) {
	if n != nil && n.Parent != nil {
		n.Parent.RemoveChild(n)
	}
}

// become makes an element another, with attributes as names and values in turn. It keeps its id.
func become(n *html.Node, tag string, attrs ...string) *html.Node {
	n.Data, n.DataAtom = tag, 0
	n.Attr = slices.DeleteFunc(n.Attr, func(a html.Attribute) bool { return a.Key != "id" })
	for pair := range slices.Chunk(attrs, 2) {
		n.Attr = append(n.Attr, html.Attribute{Key: pair[0], Val: pair[1]})
	}
	return n
}

func element(tag string, attrs ...string) *html.Node {
	return become(&html.Node{Type: html.ElementNode}, tag, attrs...)
}

func textNode(text string) *html.Node { return &html.Node{Type: html.TextNode, Data: text} }

// setText makes text the whole of an element's content.
func setText(n *html.Node, text string) {
	n.FirstChild, n.LastChild = nil, nil
	n.AppendChild(textNode(text))
}

func checkbox(n *html.Node, checked bool) *html.Node {
	if checked {
		return become(n, "input", "type", "checkbox", "checked", "")
	}
	return become(n, "input", "type", "checkbox")
}
