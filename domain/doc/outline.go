package doc

import "iter"

// Outline is a page as linked blocks that are found by id. It is a working
// copy: editing it costs the same on any page, and Page makes a new tree that
// shares all that was left alone. It is for one goroutine, even to read.
type Outline struct {
	Root *Block

	byID  map[string]*Block // nil until enough has been looked up to pay for it
	walks int
	blank *Node
}

// maxWalks is about how many walks through a page cost as much as indexing its ids.
const maxWalks = 24

// Block is a block's place in an outline. Its fields are for reading only.
type Block struct {
	ID                              string
	Parent, Prev, Next, First, Last *Block
	Pos                             int // where it starts in the page that the outline was made from
	Ordinal                         int // how many items of its list came before it when it was put in its place

	node  *Node
	stale bool // node's children are no longer the linked ones
}

// NewOutline links the blocks of a page, which must have distinct ids.
func NewOutline(page *Node) *Outline {
	o := &Outline{Root: &Block{node: page, Pos: -1}, blank: New(Paragraph, nil)}
	if body := page.Body(); len(body) < len(page.Content) {
		o.blank, o.Root.node = page.Content[len(body)], page.WithContent(body)
	}
	linkChildren(o.Root, make([]Block, o.Root.node.inside))
	return o
}

func linkChildren(parent *Block, room []Block) []Block {
	children := parent.node.Children()
	if len(children) == 0 {
		return room
	}
	pos := parent.Pos + 1 + SizeOf(parent.node.Content[:parent.node.ownLen()])
	for _, child := range children {
		b := &room[0]
		*b = Block{ID: child.ID(), Pos: pos, node: child}
		link(b, Place{parent, parent.Last})
		room = linkChildren(b, room[1:])
		pos += child.size
	}
	return room
}

// Settle brings Pos and Ordinal up to date after edits, for less than a new outline would cost.
func (o *Outline) Settle() *Outline {
	o.Root.settle()
	return o
}

func (b *Block) settle() {
	pos := b.Pos + 1 + SizeOf(b.Node().Content[:b.node.ownLen()])
	for child := b.First; child != nil; child = child.Next {
		child.Pos = pos
		if child.count(); child.First != nil {
			child.settle()
		}
		pos += child.node.size
	}
}

// Find returns the block with that id, or nil.
func (o *Outline) Find(id string) *Block {
	if o.walks++; o.byID != nil || o.walks > maxWalks {
		return o.index()[id]
	}
	return o.Root.find(id)
}

func (b *Block) find(id string) *Block {
	for child := b.First; child != nil; child = child.Next {
		if child.ID == id {
			return child
		}
		if child.First != nil {
			if found := child.find(id); found != nil {
				return found
			}
		}
	}
	return nil
}

func (o *Outline) index() map[string]*Block {
	if o.byID == nil {
		o.byID = make(map[string]*Block, o.Root.node.inside)
		for b := range o.Root.Descendants() {
			o.byID[b.ID] = b
		}
	}
	return o.byID
}

// Len counts the blocks.
func (o *Outline) Len() int { return o.Root.Node().inside }

// Page returns the tree as it stands now.
func (o *Outline) Page() *Node {
	page := o.Root.Node()
	if last := o.Root.Last; last == nil || last.node.Type == FrontMatter {
		return page.WithContent(append(o.Root.childNodes(), o.blank))
	}
	return page
}

// Node returns the block with its children as they stand now.
func (b *Block) Node() *Node {
	if b.stale {
		b.node, b.stale = b.node.WithChildren(b.childNodes()), false
	}
	return b.node
}

// Own returns the block without its children.
func (b *Block) Own() *Node { return b.node.WithChildren(nil) }

// Type is the type of the block's node.
func (b *Block) Type() *Type { return b.node.Type }

// Text is the block's own plain text.
func (b *Block) Text() string { return b.node.OwnText() }

// AppendText is Text for a caller that reads every block of a page, and keeps none.
func (b *Block) AppendText(text []byte) []byte {
	if b.node.Type == Table {
		return text
	}
	return b.node.Head().appendText(text)
}

// Textblocks returns the nodes that hold the block's own text.
func (b *Block) Textblocks() []*Node { return b.node.Textblocks() }

func (b *Block) childNodes() []*Node {
	nodes := make([]*Node, 0, len(b.node.Content)+1)
	for child := b.First; child != nil; child = child.Next {
		nodes = append(nodes, child.Node())
	}
	return nodes
}

// Descendants yields the blocks below b in the order of the page.
func (b *Block) Descendants() iter.Seq[*Block] {
	return func(yield func(*Block) bool) { b.descend(yield) }
}

// Subtree yields b, then its descendants.
func (b *Block) Subtree() iter.Seq[*Block] {
	return func(yield func(*Block) bool) { _ = yield(b) && b.descend(yield) }
}

func (b *Block) descend(yield func(*Block) bool) bool {
	for child := b.First; child != nil; child = child.Next {
		if !yield(child) || !child.descend(yield) {
			return false
		}
	}
	return true
}

// Holds reports whether other is b or stands inside it.
func (b *Block) Holds(other *Block) bool {
	for other != nil && other != b {
		other = other.Parent
	}
	return other == b
}

// Depth counts the levels from the page down to b.
func (b *Block) Depth() int {
	if b.Parent == nil {
		return 0
	}
	return 1 + b.Parent.Depth()
}

// Nest puts some of a page's blocks, listed in its order, back inside one
// another without the rest. It returns the outermost, as nodes and as blocks.
func Nest(blocks []*Block) (nodes []*Node, tops []*Block) {
	for len(blocks) > 0 {
		top, end := blocks[0], 1
		for end < len(blocks) && top.Holds(blocks[end]) {
			end++
		}
		if children, _ := Nest(blocks[1:end]); top.Type() != Table || len(children) > 0 {
			node := top.Node().WithChildren(children)
			// A list that is entered in the middle goes on counting from there.
			if last := len(tops) - 1; last >= 0 && top.Ordinal > 0 && tops[last] == top.Prev {
				node = node.WithAttr("start", nodes[last].Int("start"))
			} else {
				node = node.Counted(top.Ordinal)
			}
			nodes, tops = append(nodes, node), append(tops, top)
		}
		blocks = blocks[end:]
	}
	return nodes, tops
}
