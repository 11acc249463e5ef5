package doc

import "slices"

// NewID makes an id that no block has. It is passed in so that this package stays pure.
type NewID func() string

// ValidID reports whether id is 1 to 40 letters, digits, dashes or underscores.
func ValidID(id string) bool {
	for _, b := range []byte(id) {
		letter := b|0x20 >= 'a' && b|0x20 <= 'z'
		if !letter && (b < '0' || b > '9') && b != '-' && b != '_' {
			return false
		}
	}
	return id != "" && len(id) <= 40
}

// WithIDs gives an id to every block in the tree that has none.
func (n *Node) WithIDs(newID NewID) *Node { return n.withIDs(newID, false) }

// WithNewIDs gives every block in the tree another id, as a copy needs.
func (n *Node) WithNewIDs(newID NewID) *Node { return n.withIDs(newID, true) }

func (n *Node) withIDs(newID NewID, all bool) *Node {
	if n.Type.hasID && (all || n.Attr("id") == nil) {
		n = n.WithAttr("id", newID())
	}
	if !n.Type.HasChildren() {
		return n
	}
	content := slices.Clone(n.Content)
	for i, child := range content {
		content[i] = child.withIDs(newID, all)
	}
	return n.WithContent(content)
}

// WithNewIDsAt gives other ids to the nodes at some positions, in one pass.
func (n *Node) WithNewIDsAt(positions []int, newID NewID) *Node {
	positions = slices.Sorted(slices.Values(positions))
	var renew func(n *Node, pos int) *Node
	renew = func(n *Node, pos int) *Node {
		content := slices.Clone(n.Content)
		for i, child := range n.Content {
			if len(positions) > 0 && positions[0] == pos {
				content[i], positions = child.WithAttr("id", newID()), positions[1:]
			}
			if len(positions) > 0 && positions[0] < pos+child.size {
				content[i] = renew(content[i], pos+1)
			}
			pos += child.size
		}
		return n.WithContent(content)
	}
	return renew(n, 0)
}

// BadIDs returns the positions of the nodes whose id is missing, malformed or
// taken. Of two with one id the first keeps it, unless it is empty and the
// other is not: the id stays with the text.
func (n *Node) BadIDs() []int {
	type holder struct {
		pos   int
		empty bool
	}
	var bad []int
	holders := make(map[string]holder, n.inside)
	n.eachHead(0, func(head *Node, pos int) {
		id, this := head.id, holder{pos, head.size == 2}
		first, taken := holders[id]
		switch {
		case !ValidID(id), taken && (this.empty || !first.empty):
			bad = append(bad, pos)
			return
		case taken:
			bad = append(bad, first.pos)
		}
		holders[id] = this
	})
	return bad
}

func (n *Node) eachHead(pos int, visit func(head *Node, pos int)) {
	for _, child := range n.Content {
		if child.Type.hasID {
			visit(child, pos)
		}
		if child.Type.HasChildren() {
			child.eachHead(pos+1, visit)
		}
		pos += child.size
	}
}
