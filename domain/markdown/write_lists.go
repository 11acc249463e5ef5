package markdown

import (
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/v2/ast"

	"stet/domain/doc"
)

const maxItemNumber = 999_999_999

// groups yields each list, and each other block that Markdown can show.
func groups(blocks []*doc.Node) iter.Seq[[]*doc.Node] {
	return func(yield func([]*doc.Node) bool) {
		for start, end := 0, 0; start < len(blocks); start = end {
			for end++; end < len(blocks) && doc.SameList(blocks[start], blocks[end]); {
				end++
			}
			if !isBlank(blocks[start]) && !yield(blocks[start:end]) {
				return
			}
		}
	}
}

func firstOf(blocks []*doc.Node) *doc.Node {
	for _, n := range blocks {
		if !isBlank(n) {
			return n
		}
	}
	return nil
}

// isBlank reports a paragraph with nothing to show. Markdown has no way to write one.
func isBlank(n *doc.Node) bool {
	return isProse(n) && !slices.ContainsFunc(inlineOf(n), func(n *doc.Node) bool { return !isVoid(n) && !isPadding(n) })
}

// isProse reports a block that is a paragraph in Markdown.
func isProse(n *doc.Node) bool {
	return n.Type == doc.Paragraph || n.Type == doc.Image || n.Type == doc.Embed
}

// KeepSpacing gives items the spacing that they had, in lists that need blank lines for what
// they hold. Their Markdown cannot say otherwise, so it is no change to every item.
func KeepSpacing(blocks []*doc.Node, was func(id string) *doc.Block) []*doc.Node {
	kept := slices.Clone(blocks)
	for list := range groups(kept) {
		isForced := list[0].Type == doc.Item && slices.ContainsFunc(list, func(item *doc.Node) bool { return !fitsTight(item) })
		for i, n := range list {
			if n.Type.IsWrapper() && len(n.Content) > 1 {
				list[i] = n.WithChildren(KeepSpacing(n.Children(), was))
			}
			if !isForced {
				continue
			}
			if old := was(n.ID()); old != nil && old.Type() == doc.Item {
				list[i] = list[i].WithAttr("loose", old.Node().Bool("loose"))
			}
		}
	}
	return kept
}

func (w *writer) list(items []*doc.Node, otherMarker bool) {
	tight := !slices.ContainsFunc(items, func(item *doc.Node) bool { return item.Bool("loose") || !fitsTight(item) })
	bullet, dot := "- ", ". "
	if otherMarker {
		bullet, dot = "* ", ") "
	}
	for i, item := range items {
		if i > 0 {
			w.part(tight)
		}
		marker := bullet
		if item.Str("kind") == "numbered" {
			marker = strconv.Itoa(min(item.Int("start")+i, maxItemNumber)) + dot
		}
		w.write(marker)
		w.indented("           "[:len(marker)], func() { w.item(item, tight) })
	}
}

func (w *writer) item(item *doc.Node, tight bool) {
	checked, isTodo := item.Attr("checked").(bool)
	if checked {
		w.write("[x] ")
	} else if isTodo {
		w.write("[ ] ")
	}
	if first := firstOf(item.Content); isTodo && first != nil && !isProse(first) {
		w.trimSpaces()
		w.part(tight)
	} else if opensBelow(item) {
		w.trimSpaces()
		w.newLine()
	}
	w.body(item.Content, tight)
}

func isEmptyItem(n *doc.Node) bool {
	return n != nil && n.Type == doc.Item && n.Attr("checked") == nil && firstOf(n.Content) == nil
}

// opensBelow reports an item that starts with an empty item: their markers in a row could read as a divider.
func opensBelow(item *doc.Node) bool {
	return item.Attr("checked") == nil && isEmptyItem(firstOf(item.Content))
}

// fitsTight reports whether an item's blocks stay apart with no blank lines between them.
func fitsTight(item *doc.Node) bool {
	if len(item.Content) == 1 {
		return true
	}
	var previous *doc.Node
	for group := range groups(item.Content) {
		n := group[0]
		if previous == nil && item.Attr("checked") != nil && !isProse(n) {
			previous = item.Content[0] // the box is a paragraph to the reader
		}
		if previous != nil && !mayTouch(previous, n) {
			return false
		}
		previous = n
	}
	return true
}

// mayTouch reports whether b may start on the line after a.
func mayTouch(a, b *doc.Node) bool {
	switch a.Type {
	case doc.Heading, doc.Divider, doc.CodeBlock, doc.MathBlock:
		return true
	case doc.HTMLBlock:
		source := sourceOf(a)
		return !fitsHTML(source) || !strings.HasPrefix(source, "[") && htmlKind(source) < ast.HTMLBlockKind6
	}
	switch b.Type {
	case doc.Paragraph, doc.Image, doc.Embed:
		return false
	case doc.Table:
		// A header of dashes would make a header of the line above it.
		corner := b.Content[0].Content[0].PlainText()
		return isProse(a) && (!strings.Contains(corner, "-") || strings.Trim(corner, "-: ") != "")
	case doc.Blockquote, doc.Callout:
		return a.Type != doc.Blockquote && a.Type != doc.Callout
	case doc.Item:
		return a.Type.IsWrapper() || !isEmptyItem(b) && !opensBelow(b) && (b.Str("kind") == "bullet" || b.Int("start") == 1)
	case doc.HTMLBlock:
		source := sourceOf(b)
		return !fitsHTML(source) || !strings.HasPrefix(source, "[") && htmlKind(source) < ast.HTMLBlockKind7
	}
	return true
}
