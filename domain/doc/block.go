package doc

import (
	"slices"
	"strconv"
	"strings"
)

// Meta names the attributes that belong to a block, whatever its type.
var Meta = []string{"id", "priority", "tags", "locked"}

// IsWrapper reports whether the type opens with a lead paragraph, which is the
// block's own text and carries its id, and holds the block's children after it.
func (t *Type) IsWrapper() bool { return t == Item || t == Blockquote || t == Callout || t == Footnote }

// HasChildren reports whether blocks can stand inside a node of this type.
func (t *Type) HasChildren() bool { return t == Doc || t == Table || t.IsWrapper() }

// Head returns the node that carries a block's id and metadata.
func (n *Node) Head() *Node {
	if n.Type.IsWrapper() {
		return n.Content[0]
	}
	return n
}

// WithHead returns the block with another head.
func (n *Node) WithHead(head *Node) *Node {
	if n.Type.IsWrapper() {
		return n.WithChild(0, head)
	}
	return head
}

// ID returns a block's id.
func (n *Node) ID() string { return n.id }

// Tags returns a block's tags.
func (n *Node) Tags() []string {
	tags, _ := n.Head().Attr("tags").([]string)
	return tags
}

// WithMetaOf returns the block with the id and metadata of another.
func (n *Node) WithMetaOf(other *Node) *Node {
	head := n.Head()
	for _, name := range Meta {
		head = head.WithAttr(name, other.Head().Attr(name))
	}
	return n.WithHead(head)
}

// Children returns the blocks directly inside a block or page.
func (n *Node) Children() []*Node {
	if !n.Type.HasChildren() {
		return nil
	}
	return n.Content[n.ownLen():]
}

// Body returns a page's blocks. An empty paragraph with at most front matter
// above it is none: it is only there because the editor needs a place for its caret.
func (n *Node) Body() []*Node {
	last := len(n.Content) - 1
	if blank := n.Content[last]; blank.Type == Paragraph && len(blank.Content) == 0 &&
		(last == 0 || last == 1 && n.Content[0].Type == FrontMatter) {
		return n.Content[:last:last]
	}
	return n.Content
}

// Opening returns the level-1 heading that a page opens with, after any front matter, or nil.
func (n *Node) Opening() *Node {
	first := n.Content[0]
	if first.Type == FrontMatter {
		first = n.Content[1]
	}
	if first.Type != Heading || first.Int("level") != 1 {
		return nil
	}
	return first
}

// Words returns a heading's text without the HTML tags and comments in it, as a title or an anchor has it.
func (n *Node) Words() string {
	var text []byte
	for _, inline := range n.Content {
		if inline.Type != InlineHTML {
			text = inline.appendText(text)
		}
	}
	return strings.TrimSpace(string(text))
}

// WithChildren returns the block with other children. With none, it is the
// block's own part: what a change to that block alone can touch.
func (n *Node) WithChildren(children []*Node) *Node {
	if len(children) == 0 && len(n.Children()) == 0 {
		return n
	}
	return n.WithContent(slices.Concat(n.Content[:n.ownLen()], children))
}

// SameOwn compares two blocks apart from their children.
func (n *Node) SameOwn(other *Node) bool {
	return n == other || n.SameMarkup(other) && EqualNodes(n.Content[:n.ownLen()], other.Content[:other.ownLen()])
}

func (n *Node) ownLen() int {
	switch {
	case n.Type.IsWrapper():
		return 1
	case n.Type.HasChildren():
		return 0
	}
	return len(n.Content)
}

// Textblocks returns the nodes that hold a block's own text: itself, its lead, or a row's cells.
func (n *Node) Textblocks() []*Node {
	switch {
	case n.Type.InlineContent:
		return []*Node{n}
	case n.Type.Leaf:
		return nil
	}
	return n.Content[:n.ownLen():n.ownLen()]
}

// WithTextblocks is the inverse of Textblocks.
func (n *Node) WithTextblocks(textblocks []*Node) *Node {
	switch {
	case n.Type.InlineContent:
		return textblocks[0]
	case n.Type.Leaf:
		return n
	}
	return n.WithContent(slices.Concat(textblocks, n.Children()))
}

// OwnText is a block's plain text without its children's.
func (n *Node) OwnText() string {
	if n.Type == Table {
		return ""
	}
	return n.Head().PlainText()
}

// SameList reports whether two neighbouring blocks are items of one list.
func SameList(a, b *Node) bool {
	return a.Type == Item && b.Type == Item &&
		(a.attrs.equal(b.attrs) || a.Str("kind") == b.Str("kind") && a.Int("start") == b.Int("start"))
}

// Counted returns a numbered item that shows its own number when drawn without the ordinal items before it.
func (n *Node) Counted(ordinal int) *Node {
	if n.Type != Item || n.Str("kind") != "numbered" {
		return n
	}
	return n.WithAttr("start", n.Int("start")+ordinal)
}

var blockTypes = map[*Type]string{
	FrontMatter: "front_matter", Paragraph: "paragraph", CodeBlock: "code", MathBlock: "math", HTMLBlock: "html",
	Blockquote: "quote", Callout: "callout", Footnote: "footnote", Table: "table_view", TableRow: "table_row",
	Image: "image", Embed: "embed", Divider: "divider",
}

// BlockType names a block's type as the API does.
func (n *Node) BlockType() string {
	switch {
	case n.Type == Heading:
		return "heading" + strconv.Itoa(n.Int("level"))
	case n.Type == Item && n.Attr("checked") != nil:
		return "todo_item"
	case n.Type == Item:
		return n.Str("kind") + "_list"
	}
	return blockTypes[n.Type]
}

// BlockTypes lists every name that BlockType gives.
func BlockTypes() []string {
	names := []string{
		"heading1", "heading2", "heading3", "heading4", "heading5", "heading6", "bullet_list", "numbered_list", "todo_item",
	}
	for _, name := range blockTypes {
		names = append(names, name)
	}
	slices.Sort(names)
	return names
}
