// Package draft owns the edits that operations make to a page, given as
// Markdown or plain text. It is pure, and knows nothing of who is editing.
//
// It may import doc, markdown and diff.
package draft

import (
	"regexp"
	"slices"
	"strings"

	"stet/domain/doc"
	"stet/domain/fault"
	"stet/domain/markdown"
)

// Draft is a private copy of a page that is being edited.
type Draft struct {
	*doc.Outline
	Moved []string // the blocks that were picked up, which a diff cannot always tell

	newID doc.NewID
}

// New starts a draft of a page.
func New(page *doc.Node, newID doc.NewID) *Draft {
	return &Draft{Outline: doc.NewOutline(page), newID: newID}
}

// Add puts the blocks of some Markdown at a place. In a table, the Markdown
// is rows; past the last row, anything else follows the table.
func (d *Draft) Add(content string, at doc.Place) error {
	if table := at.Parent; table.Type() == doc.Table && at.Following() == nil && !mayBeRows(content, table.First.Node()) {
		at = table.Behind()
	}
	blocks, err := parseFor(content, at.Parent)
	if err != nil {
		return err
	}
	if len(blocks) == 0 {
		return fault.New(fault.InvalidRequest, "content is empty; give the Markdown of at least one block")
	}
	d.addAll(blocks, belowFrontMatter(at))
	return nil
}

func (d *Draft) addAll(blocks []*doc.Node, at doc.Place) {
	for i, n := range blocks {
		// Adjacent lists stay apart if the Markdown itself has them so.
		if i == 0 || doc.SameList(blocks[i-1], n) || n.Type != blocks[i-1].Type {
			n = joinList(n, at)
		}
		at = d.Insert(n.WithIDs(d.newID), at).Behind()
	}
}

func parseFor(content string, parent *doc.Block) ([]*doc.Node, error) {
	if parent.Type() == doc.Table {
		return parseRows(content, parent.First.Node(), false)
	}
	if !parent.Type().HasChildren() {
		return nil, cannotHold(parent)
	}
	return parseBlocks(content)
}

var indentedItem = regexp.MustCompile(`^[\r\n]*([ \t]+)(?:[-*+]|\d{1,9}[.)]) `)

// parseBlocks reads part of a page. Items that come with the indent they have in the page's Markdown are not code.
func parseBlocks(content string) ([]*doc.Node, error) {
	if match := indentedItem.FindStringSubmatch(content); match != nil {
		content = strings.ReplaceAll("\n"+content, "\n"+match[1], "\n")
	}
	return markdown.ParseBlocks(content)
}

func cannotHold(parent *doc.Block) error {
	return fault.New(fault.InvalidRequest, "block %s is a %s, which holds no other blocks; use after_block_id",
		parent.ID, parent.Node().BlockType())
}

func belowFrontMatter(at doc.Place) doc.Place {
	if next := at.Following(); next != nil && next.Type() == doc.FrontMatter {
		return next.Behind()
	}
	return at
}

// joinList makes an item part of the list that it is set beside.
func joinList(n *doc.Node, at doc.Place) *doc.Node {
	for _, neighbour := range []*doc.Block{at.After, at.Following()} {
		if n.Type == doc.Item && neighbour != nil && neighbour.Type() == doc.Item {
			if item := neighbour.Own(); item.Str("kind") == n.Str("kind") {
				return n.WithAttr("start", item.Int("start")).WithAttr("loose", item.Bool("loose"))
			}
		}
	}
	return n
}

// Put moves a block, with its children, to a place.
func (d *Draft) Put(b *doc.Block, to doc.Place) error {
	if b.Type() != doc.FrontMatter {
		to = belowFrontMatter(to)
	}
	switch {
	case to.After == b || to.Following() == b:
		return nil
	case b.Holds(to.Parent):
		return fault.New(fault.InvalidRequest, "block %s cannot be moved into itself", b.ID)
	case !to.Parent.Type().HasChildren():
		return cannotHold(to.Parent)
	case !to.Takes(b.Type()):
		return fault.New(fault.InvalidRequest,
			"a %s cannot stand there: tables hold rows and nothing else, and front matter comes first", b.Node().BlockType())
	case b.Type() == doc.TableRow && len(b.Node().Content) != len(to.Parent.First.Node().Content):
		return fault.New(fault.InvalidRequest, "the row has %d cells and that table has %d columns",
			len(b.Node().Content), len(to.Parent.First.Node().Content))
	}
	if own := b.Own(); own.Int("start") != joinList(own, to).Int("start") {
		d.SetOwn(b, joinList(own, to))
	}
	d.Move(b, to)
	d.Moved = append(d.Moved, b.ID)
	return nil
}

// SetMeta sets a block's priority, tags or lock.
func (d *Draft) SetMeta(b *doc.Block, name string, value any) error {
	own := b.Own()
	if err := own.Head().Type.CheckAttr(name, value); err != nil {
		return err
	}
	d.SetOwn(b, own.WithHead(own.Head().WithAttr(name, value)))
	return nil
}

// setChildren exchanges all that a block holds.
func (d *Draft) setChildren(parent *doc.Block, children []*doc.Node) {
	at := parent.Before()
	node := parent.Own().WithChildren(slices.Clone(children)).WithIDs(d.newID)
	d.Remove(parent)
	d.Insert(node, at)
}
