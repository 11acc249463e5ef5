package source

import (
	"cmp"
	"path"
	"regexp"
	"strings"

	"golang.org/x/net/html"

	"stet/domain/markdown"
)

var (
	confluenceID    = regexp.MustCompile(`(?:^|_)(\d+)\.html$`)
	confluenceBrush = regexp.MustCompile(`brush:\s*([^;\s]+)`)
	// Confluence's note is yellow and its warning red.
	confluencePanels = map[string]string{"information": "info", "tip": "tip", "note": "warning", "warning": "danger"}
)

func (s *Source) readConfluence(c *Content, page *Page, root *html.Node) error {
	crumbs := all(first(root, withID("breadcrumbs")), withTag("a"))
	if len(crumbs) == 0 && path.Base(page.File) == "index.html" {
		c.product = contentsPage
		c.setBlocks(nil)
		return nil
	}
	c.product, c.title, c.fileNames = Confluence, titled(markdown.HTMLText(first(root, withID("title-text")))), map[string]string{}
	if len(crumbs) > 0 {
		space := titled(markdown.HTMLText(crumbs[0]))
		c.title = strings.TrimPrefix(c.title, space+" : ")
		c.under, _, _ = s.Folder.Find(page.File, markdown.HTMLAttr(crumbs[len(crumbs)-1], "href"))
		if id := confluenceID.FindStringSubmatch(path.Base(page.File)); id != nil {
			c.key = "confluence/" + space + "/" + id[1]
		}
	}
	body := first(root, withID("main-content"))
	c.noteLosses(body, false)
	// Attachments and comments follow the content.
	for _, section := range all(body.Parent, classed("pageSection")) {
		if section.Parent == body.Parent && section != body {
			remove(section)
			body.AppendChild(section)
		}
	}
	for _, n := range all(body, anyElement) {
		address, name := cmp.Or(markdown.HTMLAttr(n, "src"), markdown.HTMLAttr(n, "href")), markdown.HTMLAttr(n, "data-linked-resource-default-alias")
		if n.Data == "a" && n.Parent != nil && markdown.HasClass(n.Parent, "greybox") {
			name = titled(markdown.HTMLText(n))
		}
		if file, _, found := s.Folder.Find(page.File, address); found && name != "" {
			c.fileNames[file] = name
		}
		tidyConfluence(n)
	}
	return c.take(body)
}

// isDressing reports whether a file belongs to the look of an HTML export.
func isDressing(file string) bool {
	return strings.Contains("/"+file, "/images/icons/") || strings.HasSuffix("/"+file, "/styles/site.css") || path.Base(file) == "index.html"
}

// tidyConfluence turns one element of Confluence's into the plain HTML that means the same.
func tidyConfluence(n *html.Node) {
	is := func(class string) bool { return markdown.HasClass(n, class) }
	switch {
	case is("confluence-information-macro"):
		kind := "note"
		for panel, callout := range confluencePanels {
			if is("confluence-information-macro-" + panel) {
				kind = callout
			}
		}
		confluenceCallout(n, kind, "title")
	case is("panel") && !is("code") && !is("preformatted"):
		confluenceCallout(n, "note", "panelHeader")
	case is("expand-container"):
		become(n, "details")
	case is("expand-control"):
		become(n, "summary")
	case n.Data == "pre":
		if brush := confluenceBrush.FindStringSubmatch(markdown.HTMLAttr(n, "data-syntaxhighlighter-params") + ";" + markdown.HTMLAttr(n, "class")); brush != nil {
			become(n, "pre", "data-language", brush[1])
		}
	case n.Data == "li" && n.Parent != nil && markdown.HasClass(n.Parent, "inline-task-list"):
		n.InsertBefore(checkbox(element("input"), is("checked")), n.FirstChild)
	case is("status-macro"):
		become(n, "mark")
	case is("emoticon"):
		text := cmp.Or(markdown.HTMLAttr(n, "data-emoji-fallback"), markdown.HTMLAttr(n, "alt"))
		setText(become(n, "span"), text)
	case n.Data == "img" && strings.HasPrefix(markdown.HTMLAttr(n, "src"), "images/icons/"):
		remove(n)
	}
}

func confluenceCallout(n *html.Node, kind, titleClass string) {
	attrs := []string{"class", "callout", "data-kind", kind}
	for child := range n.ChildNodes() {
		if markdown.HasClass(child, titleClass) {
			attrs = append(attrs, "data-titled", "")
		}
	}
	become(n, "aside", attrs...)
}
