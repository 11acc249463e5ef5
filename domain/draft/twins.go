package draft

import (
	"stet/domain/diff"
	"stet/domain/doc"
	"stet/domain/markdown"
)

// WithTwins gives the blocks that an edit adds the ids of those that the page has gained at the same
// place with the same Markdown. A file and its page can learn of one change by two ways, as through
// git, and a merge would then add it twice.
func WithTwins(edit diff.Pair, page *doc.Outline) diff.Pair {
	type spot struct{ parentID, afterID, text string }
	eachAdded := func(side, other *doc.Outline, visit func(*doc.Block, spot)) {
		afterID := ""
		for b := range side.Root.Descendants() {
			switch isOld, isShared := edit.Before.Find(b.ID) != nil, other.Find(b.ID) != nil; {
			case isOld && isShared:
				afterID = b.ID
			case !isOld && !isShared && (b.Parent == side.Root || edit.Before.Find(b.Parent.ID) != nil):
				visit(b, spot{b.Parent.ID, afterID, markdown.FormatBlocks([]*doc.Node{b.Node()})})
			}
		}
	}
	gained, twins := map[spot][]*doc.Block{}, map[string]*doc.Node{}
	eachAdded(page, edit.After, func(b *doc.Block, at spot) { gained[at] = append(gained[at], b) })
	if len(gained) > 0 {
		eachAdded(edit.After, page, func(b *doc.Block, at spot) {
			if same := gained[at]; len(same) > 0 {
				twins[b.ID], gained[at] = same[0].Node(), same[1:]
			}
		})
	}
	if len(twins) == 0 {
		return edit
	}
	return diff.Compare(edit.Before.Page(), asTwins(edit.After.Page(), twins))
}

func asTwins(n *doc.Node, twins map[string]*doc.Node) *doc.Node {
	if twin := twins[n.ID()]; twin != nil && n.Type == doc.Table {
		return twin // rows of its own would be added to the twin's
	} else if twin != nil {
		return n.WithMetaOf(twin)
	}
	children := make([]*doc.Node, len(n.Children()))
	for i, child := range n.Children() {
		children[i] = asTwins(child, twins)
	}
	return n.WithChildren(children)
}
