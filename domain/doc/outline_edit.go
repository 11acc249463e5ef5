package doc

// Place is a gap among the children of Parent: behind After, or first if that is nil.
type Place struct{ Parent, After *Block }

// Before is the place in front of b.
func (b *Block) Before() Place { return Place{b.Parent, b.Prev} }

// Behind is the place that follows b.
func (b *Block) Behind() Place { return Place{b.Parent, b} }

// End is the place behind b's last child.
func (b *Block) End() Place { return Place{b, b.Last} }

// Following returns the block that comes after the place, or nil.
func (p Place) Following() *Block {
	if p.After == nil {
		return p.Parent.First
	}
	return p.After.Next
}

// Takes reports whether a block of that type may stand at the place.
func (p Place) Takes(t *Type) bool {
	parent, following := p.Parent.node.Type, p.Following()
	if following != nil && following.node.Type == FrontMatter {
		return false
	}
	if t == FrontMatter {
		return parent == Doc && p.After == nil
	}
	return parent.HasChildren() && (parent == Table) == (t == TableRow)
}

// Insert puts a block, with its children, at a place that takes it. Their ids must be new to the page.
func (o *Outline) Insert(n *Node, at Place) *Block {
	b := &Block{ID: n.ID(), node: n}
	linkChildren(b, make([]Block, n.inside))
	if o.byID != nil {
		for added := range b.Subtree() {
			o.byID[added.ID] = added
		}
	}
	link(b, at)
	at.Parent.touch()
	return b
}

// Move takes a block to a place outside itself.
func (o *Outline) Move(b *Block, to Place) {
	if to.After == b {
		return
	}
	from := b.Parent
	unlink(b)
	link(b, to)
	from.touch()
	to.Parent.touch()
	o.dropIfHollow(from)
}

// Remove takes out a block and all inside it.
func (o *Outline) Remove(b *Block) {
	for gone := range b.Subtree() {
		delete(o.byID, gone.ID)
	}
	parent := b.Parent
	unlink(b)
	parent.touch()
	o.dropIfHollow(parent)
}

// SetOwn exchanges a block's own part for one with the same id. If its new
// type cannot hold children, they follow it.
func (o *Outline) SetOwn(b *Block, own *Node) {
	for !own.Type.HasChildren() && b.Last != nil {
		o.Move(b.Last, b.Behind())
	}
	b.node = own
	b.touch()
}

// CountBlank makes the empty paragraph of a page without blocks a block after
// all, if another version of the page has it as one.
func (o *Outline) CountBlank(other *Outline) {
	id, last := o.blank.ID(), o.Root.Last
	if (last == nil || last.node.Type == FrontMatter) && other.Find(id) != nil {
		o.Insert(o.blank, o.Root.End()).Pos = o.Root.Node().ContentSize() - o.blank.size
		o.blank = New(Paragraph, nil)
	}
}

// A table goes with its last row.
func (o *Outline) dropIfHollow(b *Block) {
	if b.node.Type == Table && b.First == nil {
		o.Remove(b)
	}
}

func (b *Block) touch() {
	for ; b != nil; b = b.Parent {
		b.stale = true
	}
}

func link(b *Block, at Place) {
	b.Parent, b.Prev, b.Next = at.Parent, at.After, at.Following()
	b.count()
	*b.Parent.forward(b.Prev) = b
	*b.Parent.backward(b.Next) = b
}

func (b *Block) count() {
	if b.Ordinal = 0; b.Prev != nil && SameList(b.Prev.node, b.node) {
		b.Ordinal = b.Prev.Ordinal + 1
	}
}

func unlink(b *Block) {
	*b.Parent.forward(b.Prev) = b.Next
	*b.Parent.backward(b.Next) = b.Prev
}

// forward is the link that leads on from a child, or from the start if that is nil.
func (b *Block) forward(child *Block) **Block {
	if child == nil {
		return &b.First
	}
	return &child.Next
}

func (b *Block) backward(child *Block) **Block {
	if child == nil {
		return &b.Last
	}
	return &child.Prev
}
