package source

import (
	"cmp"
	"regexp"
	"strings"

	"golang.org/x/net/html"

	"stet/domain/markdown"
	"stet/domain/transfer/links"
)

func (s *Source) readNotionHTML(page *Page) (*Content, error) {
	root, hash, err := s.elements(page.File)
	if err != nil {
		return nil, err
	}
	header, title := first(root, withTag("header")), first(root, classed("page-title"))
	c := &Content{Hash: hash, title: markdown.HTMLText(title)}
	c.noteLosses(root, false)
	icon := first(header, classed("page-header-icon"))
	c.icon, _ = cutEmoji(markdown.HTMLText(icon))
	remove(title)
	remove(icon)
	hasProperties := first(header, classed("properties")) != nil
	ids := map[string]bool{}
	for _, n := range all(root, anyElement) {
		ids["#"+markdown.HTMLAttr(n, "id")] = true
	}
	// A heading that folds loses its id in the export, so the contents name it by its words.
	for _, link := range all(root, classed("table_of_contents-link")) {
		if !ids[markdown.HTMLAttr(link, "href")] {
			become(link, "a", "href", "#"+links.Slug(markdown.HTMLText(link)))
		}
	}
	for _, n := range all(root, anyElement) {
		tidyNotion(n)
	}
	if err = c.take(root); err == nil && hasProperties {
		c.Page = c.Page.WithChild(0, withTagsProperty(c.Page.Content[0]))
	}
	return c, err
}

var (
	notionBlockInLabel = regexp.MustCompile(`^https://www\.notion\.so/\S*(#[0-9a-f]{32})$`)
	toggleHeadings     = map[string]string{"1.875em": "h1", "1.5em": "h2", "1.25em": "h3"}
)

// tidyNotion turns one element of Notion's into the plain HTML that means the same.
func tidyNotion(n *html.Node) {
	is := func(class string) bool { return markdown.HasClass(n, class) }
	switch {
	case is("callout"):
		notionCallout(n)
	case is("checkbox"):
		checkbox(n, is("checkbox-on"))
	case is("icon") && (n.Data == "img" || markdown.HTMLText(n) == ""):
		remove(n)
	case is("icon"):
		n.AppendChild(textNode(" "))
	case n.Data == "mark" && !strings.HasSuffix(markdown.HTMLAttr(n, "class"), "_background"): // only coloured
		become(n, "span")
	case is("selected-value") && n.NextSibling != nil:
		n.AppendChild(textNode(", "))
	case n.Data == "code" && n.Parent != nil && n.Parent.Data == "pre":
		language := strings.ToLower(strings.TrimPrefix(markdown.HTMLAttr(n, "class"), "language-"))
		become(n, "code")
		become(n.Parent, "pre", "data-language", strings.ReplaceAll(strings.TrimSuffix(language, "plain text"), " ", "-"))
	case is("bookmark"):
		setText(n, cmp.Or(markdown.HTMLText(first(n, classed("bookmark-title"))), markdown.HTMLAttr(n, "href")))
	case is("table_of_contents"):
		notionContents(n)
	case is("toggle"):
		become(n, "div")
		for item := range n.ChildNodes() {
			if item.Type == html.ElementNode {
				become(item, "div")
			}
		}
	case n.Data == "summary":
		_, size, _ := strings.Cut(markdown.HTMLAttr(n, "style"), "font-size:")
		if size, _, _ = strings.Cut(size, ";"); toggleHeadings[size] != "" && n.Parent != nil {
			become(n, toggleHeadings[size])
			become(n.Parent, "div")
		}
	case is("properties"):
		notionProperties(n)
	case n.Data == "a":
		// The export drops the block from a link's address, but not from its label.
		if href, label := markdown.HTMLAttr(n, "href"), n.FirstChild; label != nil && !strings.Contains(href, "#") {
			if match := notionBlockInLabel.FindStringSubmatch(label.Data); match != nil {
				become(n, "a", "href", href+match[1])
			}
		}
	case n.Data == "br":
		dropDoubledBreak(n)
	}
}

func notionCallout(n *html.Node) {
	kind := "note"
	if holder := n.FirstChild; holder != nil && holder.NextSibling != nil {
		emoji, _ := cutEmoji(markdown.HTMLText(holder))
		if body := holder.NextSibling; calloutKinds[emoji] != "" {
			kind = calloutKinds[emoji]
		} else if emoji != "" {
			if body.FirstChild != nil && body.FirstChild.Data == "p" {
				body = body.FirstChild
			}
			body.InsertBefore(textNode(emoji+" "), body.FirstChild)
		}
		remove(holder)
	}
	become(n, "aside", "class", "callout", "data-kind", kind)
}

// notionContents makes a nested list of the links, which are flat with their depth in a class.
func notionContents(n *html.Node) {
	lists := []*html.Node{become(n, "ul")}
	for _, item := range all(n, classed("table_of_contents-item")) {
		class := markdown.HTMLAttr(item, "class")
		depth := int(class[len(class)-1] - '0')
		remove(item)
		if lists = lists[:min(len(lists), depth+1)]; len(lists) <= depth {
			inner := element("ul")
			lists[len(lists)-1].AppendChild(inner)
			lists = append(lists, inner)
		}
		lists[len(lists)-1].AppendChild(become(item, "li"))
	}
}

// notionProperties sets a row's properties as lines, as the Markdown export has them.
func notionProperties(table *html.Node) {
	become(table, "p")
	for _, n := range all(table, anyElement) {
		switch n.Data {
		case "th":
			become(n, "strong").AppendChild(textNode(":"))
			n.Parent.InsertBefore(textNode(" "), n.NextSibling)
		case "tr":
			become(n, "span").AppendChild(element("br"))
		case "tbody", "td":
			become(n, "span")
		}
	}
}

// dropDoubledBreak mends a fault of the export: text with a break in it gets another at its end.
func dropDoubledBreak(n *html.Node) {
	if n.NextSibling != nil && (n.NextSibling.Type == html.TextNode || n.NextSibling.Data == "br") {
		return
	}
	if before := n.PrevSibling; before != nil && before.Type == html.TextNode && before.PrevSibling != nil && before.PrevSibling.Data == "br" {
		remove(n)
	}
}
