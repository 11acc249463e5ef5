package draft

import (
	"regexp"
	"slices"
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
	if b.Type() == doc.TableRow && isWholeTable(content, b) {
		b = b.Parent
	}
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
		if first.Type == old.Type {
			first = diff.Align([]*doc.Node{b.Node()}, blocks[:1])[0]
		}
		first = first.WithMetaOf(old)
		blocks[0] = first.WithHead(first.Head().WithAttr("id", nil))
		d.addAll(blocks, b.Behind())
		d.Remove(b)
		return nil
	}
	if old.Type == doc.Item && first.Type == doc.Item && old.Str("kind") == first.Str("kind") {
		first = first.WithAttr("start", old.Int("start")).WithAttr("loose", old.Bool("loose"))
	}
	children := b.Node().Children()
	// What comes after an item's plain text is more of the item. Behind it, it would cut the list in two.
	isPlain := old.Type == doc.Item && first.ID() == b.ID
	if isPlain && len(rest) > 0 && (rest[0].Type != doc.Item || rest[0].Str("kind") != old.Str("kind")) {
		d.addAll(rest, doc.Place{Parent: b})
	} else {
		d.addAll(rest, b.Behind())
	}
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
	if old.Type == doc.Heading && isNumberedTitle(old.OwnText()) && isNumberedTitle(content) {
		title, err := markdown.ParseInline(strings.TrimSpace(content))
		return []*doc.Node{old.WithContent(title)}, err
	}
	blocks, err := parseBlocks(content)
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

var titleNumber = regexp.MustCompile(`^\d+\\?[.)] `)

// isNumberedTitle reports whether text is one line with one number before it, as in "2. Setup".
// For a heading that is numbered so, that is plain text and not a list.
func isNumberedTitle(text string) bool {
	text = strings.TrimSpace(text)
	number := titleNumber.FindString(text)
	return number != "" && !strings.Contains(text, "\n") && !titleNumber.MatchString(text[len(number):])
}

// parseSource takes content as the source itself, unless it opens with a block of that type
// in its fences. More may follow that block, except in source that has fences of its own.
func parseSource(content string, old *doc.Node) ([]*doc.Node, error) {
	page, err := markdown.Parse(content)
	if err != nil {
		return nil, err
	}
	indented := strings.IndexAny(strings.TrimLeft(content, "\r\n"), " \t") == 0
	mayGoOn := old.Type == doc.CodeBlock && !strings.Contains(old.OwnText(), "```") && !slices.Contains([]string{"md", "markdown"}, old.Str("language"))
	if blocks := page.Body(); (len(blocks) == 1 || len(blocks) > 1 && mayGoOn) && blocks[0].Type == old.Type && !indented {
		return blocks, nil
	}
	source := strings.TrimSuffix(strings.ReplaceAll(content, "\r\n", "\n"), "\n")
	return []*doc.Node{old.WithContent([]*doc.Node{doc.NewText(source, nil)})}, nil
}
