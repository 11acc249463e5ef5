package source

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"stet/domain/fault"
	"stet/domain/markdown"
)

// LostSize is the loss of any kind of file that says how large an image is, or where it floats.
var LostSize = fault.New(fault.InvalidRequest, "the sizes and positions of its images were not kept")

// losses are the things that HTML can say and a page cannot, each with the way to know an element that says it.
var losses = []struct {
	cause *fault.Error
	shows test
}{
	{fault.New(fault.InvalidRequest, "a drawing in inline SVG or on a canvas was left out"), func(n *html.Node) bool {
		return n.Data == "canvas" || n.Data == "svg" && isDrawing(n)
	}},
	{fault.New(fault.InvalidRequest, "the fields of a form were left out"), func(n *html.Node) bool {
		return n.Data == "textarea" || n.Data == "select" || n.Data == "input" && !slices.Contains([]string{"checkbox", "hidden"}, markdown.HTMLAttr(n, "type"))
	}},
	{fault.New(fault.InvalidRequest, "a formula that has no TeX became plain text"), func(n *html.Node) bool {
		return n.Data == "math" && first(n, withTag("annotation")) == nil
	}},
	{fault.New(fault.InvalidRequest, "embedded frames and players became links"), func(n *html.Node) bool {
		return slices.Contains([]string{"iframe", "embed", "object", "video", "audio"}, n.Data)
	}},
	{fault.New(fault.InvalidRequest, "bookmarks became links, without their previews"), classed("bookmark")},
	{lostIcon, func(n *html.Node) bool {
		return isNotionIcon(n) && !strings.Contains(markdown.HTMLAttr(n, "src"), "/icons/") // Notion's own mark the kinds of property
	}},
	{fault.New(fault.InvalidRequest, "merged cells were split, and the first of each has its content"), func(n *html.Node) bool {
		return isCell(n) && (spans(n, "colspan") || spans(n, "rowspan"))
	}},
	{fault.New(fault.InvalidRequest, "a table had no header, so its first row became one"), func(n *html.Node) bool {
		if n.Data != "table" {
			return false
		}
		cell := first(n, isCell)
		return cell != nil && cell.Data == "td"
	}},
	{fault.New(fault.InvalidRequest, "columns were set one below the other"), func(n *html.Node) bool {
		return markdown.HasClass(n, "column-list") || markdown.HasClass(n, "sectionMacro") || markdown.HasClass(n, "columnLayout") && !markdown.HasClass(n, "single")
	}},
	{fault.New(fault.InvalidRequest, "a list that counted by letters, by numerals or backwards now counts 1, 2, 3"), func(n *html.Node) bool {
		return n.Data == "ol" && slices.ContainsFunc(n.Attr, func(a html.Attribute) bool { return a.Key == "reversed" || a.Key == "type" && a.Val != "1" })
	}},
	{LostSize, func(n *html.Node) bool {
		return n.Data == "img" && !isOrnament(n) && (hasAny(n, "width", "height", "align") || sizing.MatchString(markdown.HTMLAttr(n, "style")))
	}},
	{fault.New(fault.InvalidRequest, "the colours of its text and backgrounds were not kept"), func(n *html.Node) bool {
		return hasAny(n, "color", "bgcolor", "data-highlight-colour") || colouring.MatchString(markdown.HTMLAttr(n, "style")) ||
			notionColour.MatchString(markdown.HTMLAttr(n, "class")) && !markdown.HasClass(n, "callout")
	}},
	{fault.New(fault.InvalidRequest, "the alignment and indentation of its paragraphs were not kept"), func(n *html.Node) bool {
		isText := n.Data == "p" || n.Data == "div" || len(n.Data) == 2 && n.Data[0] == 'h'
		return n.Data == "center" || markdown.HasClass(n, "indented") && n.FirstChild != nil && n.Parent.Data != "details" ||
			isText && (aligning.MatchString(markdown.HTMLAttr(n, "style")) || hasAny(n, "align") && markdown.HTMLAttr(n, "align") != "left")
	}},
}

var (
	lostBlocks = fault.New(fault.InvalidRequest, "lists, code, headings and tables within cells became lines of text")
	lostIcon   = fault.New(fault.InvalidRequest, "icons that are pictures were left out")
)

var (
	sizing       = regexp.MustCompile(`(?:^|[;\s])(?:(?:width|height)\s*:\s*\d|float\s*:\s*[lr])`)
	colouring    = regexp.MustCompile(`(?:^|[;\s])(?:background-)?color\s*:|(?:^|[;\s])background\s*:\s*(?:#|rgb)`)
	aligning     = regexp.MustCompile(`text-align\s*:\s*(?:center|right)|margin-left\s*:\s*[1-9]`)
	notionColour = regexp.MustCompile(`\b(?:block-color|highlight)-(?:gray|brown|orange|yellow|teal|green|blue|purple|pink|red)`)
	cellBlocks   = strings.Fields("ul ol pre table blockquote details h1 h2 h3 h4 h5 h6")
)

func isCell(n *html.Node) bool { return n.Data == "td" || n.Data == "th" }

func spans(n *html.Node, way string) bool {
	count := strings.TrimSpace(markdown.HTMLAttr(n, way))
	return count != "" && count != "1"
}

func hasAny(n *html.Node, names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return markdown.HTMLAttr(n, name) != "" })
}

// isDrawing tells a picture from an icon, which has no words and few shapes.
func isDrawing(svg *html.Node) bool {
	const mostShapes = 8
	return first(svg, withTag("text")) != nil || len(all(svg, anyElement)) > mostShapes
}

func isNotionIcon(n *html.Node) bool { return n.Data == "img" && markdown.HasClass(n, "icon") }

func isOrnament(img *html.Node) bool {
	return isNotionIcon(img) || markdown.HasClass(img, "emoticon") || strings.HasPrefix(markdown.HTMLAttr(img, "src"), "images/icons/")
}

func (c *Content) lose(cause *fault.Error) {
	if !slices.Contains(c.Lost, cause) {
		c.Lost = append(c.Lost, cause)
	}
}

// noteLosses comes before any tidying, which takes attributes away.
func (c *Content) noteLosses(within *html.Node, inCell bool) {
	for n := range within.ChildNodes() {
		if n.Type != html.ElementNode || n.Data == "head" || markdown.HasClass(n, "katex") {
			continue
		}
		for _, loss := range losses {
			if loss.shows(n) {
				c.lose(loss.cause)
			}
		}
		if inCell && slices.Contains(cellBlocks, n.Data) {
			c.lose(lostBlocks)
		}
		if n.Data != "svg" && n.Data != "math" {
			c.noteLosses(n, inCell || isCell(n))
		}
	}
}
