package doc

import "stet/domain/fault"

// Limits of one page.
const (
	MaxDepth = 100      // levels of nodes within nodes
	MaxSize  = 16 << 20 // positions: about one for each character
)

// TooDeep is the refusal of a tree past MaxDepth.
func TooDeep() error {
	return fault.New(fault.TooLarge, "the content is nested more than %d levels deep; flatten it", MaxDepth)
}

// CheckContent refuses content that the type cannot hold. It does not look inside the content.
func (t *Type) CheckContent(content []*Node) error {
	match := t.Start
	for _, child := range content {
		if match = match.Next(child.Type); match == nil {
			return fault.New(fault.InvalidRequest, "%s cannot hold %s there", t.Name, child.Type.Name)
		}
		for _, mark := range child.Marks {
			if !t.AllowsMark(mark.Type) {
				return fault.New(fault.InvalidRequest, "the content of %s cannot be marked %s", t.Name, mark.Type.Name)
			}
		}
	}
	if !match.End {
		return fault.New(fault.InvalidRequest, "%s lacks content that it must have", t.Name)
	}
	return nil
}

// Check refuses a tree that breaks the schema or a limit anywhere.
func (n *Node) Check() error { return n.CheckAt(0) }

// CheckAt is Check for a node that stands depth levels below the page.
func (n *Node) CheckAt(depth int) error {
	if err := n.CheckShallow(depth); err != nil {
		return err
	}
	for _, child := range n.Content {
		if err := child.CheckAt(depth + 1); err != nil {
			return err
		}
	}
	return nil
}

// CheckShallow is CheckAt without a look inside the node's content.
func (n *Node) CheckShallow(depth int) error {
	if depth > MaxDepth {
		return TooDeep()
	}
	if n.size > MaxSize {
		return fault.New(fault.TooLarge, "a page holds at most %d characters; split it", MaxSize)
	}
	for _, a := range n.attrs {
		if err := n.Type.CheckAttr(a.name, a.value); err != nil {
			return err
		}
	}
	return n.Type.CheckContent(n.Content)
}
