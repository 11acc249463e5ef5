package draft

import (
	"strings"

	"stet/domain/diff"
	"stet/domain/doc"
	"stet/domain/fault"
	"stet/domain/markdown"
)

// Rewrite gives a block new content and leaves it its id and metadata. Plain
// text keeps the block's type; Markdown of another type changes it. Its
// children stay unless the content brings its own, and further blocks follow it.
func (d *Draft) Rewrite(b *doc.Block, content string) error {
	old := b.Own()
	blocks, err := parseAs(content, old)
	if err != nil {
		return err
	}
	if len(blocks) == 0 {
		return fault.New(fault.InvalidRequest, "content is empty, which a %s cannot be; use delete_block", old.BlockType())
	}
	first, rest := blocks[0], blocks[1:]
	if (first.Type == doc.Table) != (old.Type == doc.Table) ||
		first.Type == doc.Table && len(first.Content[0].Content) != len(b.First.Node().Content) {
		// Rows of two widths cannot be mixed, so this is reviewed as one table for another.
		d.addAll(blocks, b.Behind())
		d.Remove(b)
		return nil
	}
	if old.Type == doc.Item && first.Type == doc.Item && old.Str("kind") == first.Str("kind") {
		first = first.WithAttr("start", old.Int("start")).WithAttr("loose", old.Bool("loose"))
	}
	d.addAll(rest, b.Behind())
	children := b.Node().Children()
	d.SetOwn(b, first.WithChildren(nil).WithMetaOf(old))
	if len(first.Children()) > 0 {
		d.setChildren(b, diff.Align(children, first.Children()))
	}
	return nil
}

func parseAs(content string, old *doc.Node) ([]*doc.Node, error) {
	if old.Type == doc.TableRow {
		return parseRows(content, old, true)
	}
	if old.Type.Code {
		return parseSource(content, old)
	}
	blocks, err := markdown.ParseBlocks(content)
	if err != nil || len(old.Textblocks()) == 0 {
		return blocks, err
	}
	if len(blocks) == 0 {
		blocks = []*doc.Node{doc.New(doc.Paragraph, nil)}
	}
	if blocks[0].Type == doc.Paragraph {
		blocks[0] = old.WithHead(old.Head().WithContent(blocks[0].Content))
	}
	return blocks, nil
}

// parseSource takes content as the source itself, unless it is one block of that type with its fences.
func parseSource(content string, old *doc.Node) ([]*doc.Node, error) {
	page, err := markdown.Parse(content)
	if err != nil {
		return nil, err
	}
	indented := strings.IndexAny(strings.TrimLeft(content, "\r\n"), " \t") == 0
	if blocks := page.Body(); len(blocks) == 1 && blocks[0].Type == old.Type && !indented {
		return blocks, nil
	}
	source := strings.TrimSuffix(strings.ReplaceAll(content, "\r\n", "\n"), "\n")
	return []*doc.Node{old.WithContent([]*doc.Node{doc.NewText(source, nil)})}, nil
}
