package doc

import (
	"slices"
	"strings"
)

// Node is one node of a page. Its fields are for reading only.
type Node struct {
	Type    *Type
	Marks   Marks
	Content []*Node
	Text    string // of a text node

	size int
	// An outline reads these of every block, and going further for them would be most of its cost.
	id     string // the attribute of its head
	inside int    // how many blocks it holds, to any depth
	attrs  attrList
}

// New makes a node without checking it; see Check. attrs may be nil. The node
// keeps the content slice.
func New(t *Type, attrs Attrs, content ...*Node) *Node {
	return build(t, t.attrs.list(attrs), nil, content)
}

// NewText makes a text node. marks must be in rank order, as Marks.With leaves them.
func NewText(text string, marks Marks) *Node {
	return &Node{Type: Text, Marks: marks, Text: text, size: TextSize(text)}
}

func build(t *Type, attrs attrList, marks Marks, content []*Node) *Node {
	n := &Node{Type: t, Marks: marks, Content: content, attrs: attrs, size: 1}
	if t.hasID {
		n.id = n.Str("id")
	}
	if t.InlineContent {
		n.Content = JoinText(content)
	}
	if t.IsWrapper() && len(content) > 0 { // one at the edge of a slice may have no lead
		n.id = content[0].id
	}
	if !t.Leaf {
		n.size = 2 + SizeOf(n.Content)
	}
	if t.HasChildren() {
		for _, child := range content[min(n.ownLen(), len(content)):] {
			n.inside += 1 + child.inside
		}
	}
	return n
}

// Size is the room that the node takes among positions, which count UTF-16 units as the browser does.
func (n *Node) Size() int { return n.size }

// ContentSize is the size of what the node holds.
func (n *Node) ContentSize() int {
	if n.Type.Leaf {
		return 0
	}
	return n.size - 2
}

// SizeOf adds up the sizes of nodes.
func SizeOf(nodes []*Node) int {
	size := 0
	for _, n := range nodes {
		size += n.size
	}
	return size
}

// Attr returns an attribute's value, or nil if the type has none of that name.
func (n *Node) Attr(name string) any { return n.attrs.get(n.Type.attrs, name) }

// Str returns a string attribute, or "" for null.
func (n *Node) Str(name string) string {
	value, _ := n.Attr(name).(string)
	return value
}

// Int returns a number attribute.
func (n *Node) Int(name string) int {
	value, _ := n.Attr(name).(int)
	return value
}

// Bool returns a boolean attribute, or false for null.
func (n *Node) Bool(name string) bool {
	value, _ := n.Attr(name).(bool)
	return value
}

// WithAttr returns the node with one attribute set. Check a value from outside with CheckAttr first.
func (n *Node) WithAttr(name string, value any) *Node {
	changed := *n
	changed.attrs = n.attrs.with(n.Type.attrs, name, value)
	if name == "id" {
		changed.id = changed.Str("id")
	}
	return &changed
}

// WithMarks returns the node with other marks.
func (n *Node) WithMarks(marks Marks) *Node {
	changed := *n
	changed.Marks = marks
	return &changed
}

// WithContent returns the node with other content, and keeps the slice.
func (n *Node) WithContent(content []*Node) *Node { return build(n.Type, n.attrs, n.Marks, content) }

// WithChild returns the node with one child exchanged.
func (n *Node) WithChild(index int, child *Node) *Node {
	content := slices.Clone(n.Content)
	content[index] = child
	if n.Type.InlineContent {
		return n.WithContent(content)
	}
	changed := *n
	changed.Content = content
	if index == 0 && n.Type.IsWrapper() {
		changed.id = child.id
	}
	changed.inside += child.inside - n.Content[index].inside
	changed.size += child.size - n.Content[index].size
	return &changed
}

// SameMarkup compares type, attributes and marks, but not content.
func (n *Node) SameMarkup(other *Node) bool {
	return n.Type == other.Type && n.attrs.equal(other.attrs) && n.Marks.Equal(other.Marks)
}

// Equal compares two trees.
func (n *Node) Equal(other *Node) bool {
	return n == other ||
		n.size == other.size && n.Text == other.Text && n.SameMarkup(other) && EqualNodes(n.Content, other.Content)
}

// EqualNodes compares two lists of trees.
func EqualNodes(a, b []*Node) bool { return slices.EqualFunc(a, b, (*Node).Equal) }

// JoinText merges neighbouring text with equal marks and drops empty text, as
// the editor does. It returns nodes itself if there is nothing to do.
func JoinText(nodes []*Node) []*Node {
	tidy := true
	for i, n := range nodes {
		if n.Type == Text && (n.Text == "" || i > 0 && joins(nodes[i-1], n)) {
			tidy = false
			break
		}
	}
	if tidy {
		return nodes
	}
	nodes = slices.DeleteFunc(slices.Clone(nodes), func(n *Node) bool { return n.Type == Text && n.Text == "" })
	joined := nodes[:0]
	for i := 0; i < len(nodes); {
		end := i + 1
		for end < len(nodes) && joins(nodes[i], nodes[end]) {
			end++
		}
		joined = append(joined, fuse(nodes[i:end]))
		i = end
	}
	return joined
}

func joins(a, b *Node) bool { return a.Type == Text && b.Type == Text && a.Marks.Equal(b.Marks) }

func fuse(run []*Node) *Node {
	if len(run) == 1 {
		return run[0]
	}
	size := SizeOf(run)
	var text strings.Builder
	text.Grow(size)
	for _, n := range run {
		text.WriteString(n.Text)
	}
	return &Node{Type: Text, Marks: run[0].Marks, Text: text.String(), size: size}
}
