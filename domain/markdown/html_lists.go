package markdown

import (
	"slices"

	"golang.org/x/net/html"

	"stet/domain/doc"
)

func (f *flow) list(n *html.Node, marks doc.Marks) {
	attrs := doc.Attrs{}
	if n.Data == "ol" {
		attrs["kind"], attrs["start"] = "numbered", htmlNumber(n, "start", 0, 999_999_999)
	}
	first := len(f.blocks)
	// Some editors write a list for each item, and count on with start.
	if first > 0 && f.counting == f.blocks[first-1] && f.counting.Str("kind") == "numbered" && attrs["start"] == f.next {
		attrs["start"] = f.counting.Int("start")
	} else {
		f.next, _ = attrs["start"].(int)
	}
	// Editors nest a list beside its item, and browsers show it within.
	beside := flow{htmlReader: f.htmlReader}
	adopt := func() {
		if beside.endLine(); len(beside.blocks) > 0 {
			last := len(f.blocks) - 1
			f.blocks[last], beside.blocks = f.blocks[last].WithContent(slices.Concat(f.blocks[last].Content, beside.blocks)), nil
		}
	}
	defer adopt()
	for child := range n.ChildNodes() {
		switch last := len(f.blocks) - 1; {
		case child.Type == html.TextNode:
			f.text(child.Data, marks)
		case child.Type != html.ElementNode || unseenElements[child.Data]:
		case (child.Data == "ul" || child.Data == "ol") && last >= first && f.blocks[last].Type == doc.Item:
			beside.list(child, marks)
		case child.Data == "li":
			adopt()
			f.endLine()
			if f.note(child); n.Data == "ol" {
				f.next++
			}
			f.item(child, marks, attrs)
			f.counting = f.blocks[len(f.blocks)-1]
		default:
			adopt()
			f.element(child, marks)
		}
	}
}

func (f *flow) item(n *html.Node, marks doc.Marks, attrs doc.Attrs) {
	content, checked := f.inside(n, marks)
	attrs["checked"], attrs["loose"] = checked, hasAttr(n, "data-loose")
	f.blocks = append(f.blocks, doc.New(doc.Item, attrs, content...))
}
