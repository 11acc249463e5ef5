package planner

import (
	"cmp"
	"slices"
	"strings"

	"stet/domain/doc"
	"stet/domain/fault"
	"stet/domain/markdown"
	"stet/domain/ops"
)

// atBlocks carries out a clause that is about whole blocks.
func (p *planner) atBlocks(c clause, blocks []*doc.Block) error {
	first, last := blocks[0], blocks[len(blocks)-1]
	if words := p.selectedWords(c, blocks); words != "" {
		switch c.target = words; c.verb {
		case remove, insertAfter, insertBefore:
			return p.atWords(c)
		case changeTo:
			return p.replaceInOne(c)
		}
	}
	switch c.verb {
	case insertAfter, addAtEnd:
		place, at := p.beside(last, false)
		return p.insert(c.text, last, place, at)
	case insertBefore, addAtTop:
		place, at := p.beside(first, true)
		return p.insert(c.text, first, place, at)
	case moveAfter, moveBefore, moveToEnd, moveToTop:
		return p.move(c, first)
	case changeTo:
		return p.collapse(blocks, paragraphs(c.text))
	case merge:
		return p.merge(blocks)
	}
	for _, b := range blocks {
		if err := p.atBlock(c, b); err != nil {
			return err
		}
	}
	return nil
}

// selectedWords returns the selection if it is a part of one block, and the clause does not ask for all of that.
func (p *planner) selectedWords(c clause, blocks []*doc.Block) string {
	if words := strings.TrimSpace(p.selected); c.target == "" && !c.wholeBlock && len(blocks) == 1 && words != strings.TrimSpace(blocks[0].Text()) {
		return words
	}
	return ""
}

func (p *planner) atBlock(c clause, b *doc.Block) error {
	switch c.verb {
	case remove:
		p.remove(b)
		return nil
	case tag:
		tags := append(slices.Clone(b.Node().Tags()), strings.TrimPrefix(c.text, "#"))
		p.update(b, "tags", tags)
		return p.SetMeta(b, "tags", tags)
	case prioritise:
		p.update(b, "priority", c.value)
		return nil
	}
	content, err := inline(b)
	if err != nil {
		return err
	}
	parts := [][]*doc.Node{content}
	if c.verb == split {
		if parts = pieces(content); len(parts) < 2 {
			parts = [][]*doc.Node{content}
		}
	}
	shaped := make([]*doc.Node, len(parts))
	for i, part := range parts {
		shaped[i] = shape(cmp.Or(c.value, "bullet"), part, b.Own())
	}
	return p.rewrite(b, shaped)
}

func (p *planner) update(b *doc.Block, name string, value any) {
	call := ops.NewCall("update_block", p.target(b))
	call.Set(name, value)
	p.calls = append(p.calls, call)
}

func (p *planner) rewrite(b *doc.Block, blocks []*doc.Node) error {
	content := markdown.FormatBlocks(blocks)
	p.update(b, "content", content)
	return p.Rewrite(b, content)
}

// collapse puts new content in the first of some blocks, and removes the others.
func (p *planner) collapse(blocks []*doc.Block, content []*doc.Node) error {
	if _, err := inline(blocks[0]); err != nil {
		return err
	}
	for _, b := range blocks[1:] {
		p.remove(b)
	}
	return p.rewrite(blocks[0], content)
}

func (p *planner) merge(blocks []*doc.Block) error {
	if len(blocks) < 2 {
		return fault.New(fault.InvalidRequest, "select at least two blocks to merge")
	}
	var joined []*doc.Node
	for i, b := range blocks {
		content, err := inline(b)
		if err != nil {
			return err
		}
		if i > 0 && gap(blocks[i-1].Text(), b.Text()) != "" && b.Text() != "" {
			joined = append(joined, doc.NewText(" ", nil))
		}
		joined = append(joined, content...)
	}
	return p.collapse(blocks, []*doc.Node{doc.New(doc.Paragraph, nil, doc.JoinText(joined)...)})
}

func (p *planner) move(c clause, b *doc.Block) error {
	place, to := p.edge(c.verb == moveToTop)
	if c.verb == moveAfter || c.verb == moveBefore {
		_, anchor, err := p.locateOne(c.text)
		if err != nil {
			return err
		}
		place, to = p.beside(anchor.Block, c.verb == moveBefore)
	}
	p.calls = append(p.calls, ops.NewCall("move_block", struct {
		ops.Target
		ops.Place
	}{p.target(b), place}))
	return p.Put(b, to)
}

// inline returns the text of a paragraph, heading, item or quote, with its formatting.
func inline(b *doc.Block) ([]*doc.Node, error) {
	if head := b.Own().Head(); head.Type == doc.Paragraph || head.Type == doc.Heading {
		return head.Content, nil
	}
	return nil, fault.New(fault.InvalidRequest, "that cannot be done to a block of type %s; select only text", b.Node().BlockType())
}
