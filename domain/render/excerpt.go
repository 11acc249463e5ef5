package render

import (
	"strings"

	"stet/domain/doc"
)

// maxExcerpt is about how many characters an embed shows.
const maxExcerpt = 20_000

// Excerpt is the part of a page that an embed shows.
type Excerpt struct {
	Blocks  []*doc.Node // without ids, which are the embedding page's to give
	BlockID string      // of the block that was asked for
	Cut     bool        // there was more than is shown
}

// ExcerptOf finds the part of a page that a fragment names: a block by its id, a heading by its text, or a
// block that ends in Obsidian's "^name". A heading brings its section along. An empty fragment names all.
func ExcerptOf(page *doc.Node, fragment string) (excerpt Excerpt, found bool) {
	blocks := page.Body()
	if fragment != "" {
		if blocks = named(page, fragment); blocks == nil {
			return excerpt, false
		}
		excerpt.BlockID = blocks[0].ID()
	}
	size := 0
	for _, block := range blocks {
		if excerpt.Cut = size > maxExcerpt; excerpt.Cut {
			break
		}
		if block.Type != doc.FrontMatter {
			excerpt.Blocks, size = append(excerpt.Blocks, anonymous(block)), size+block.Size()
		}
	}
	return excerpt, true
}

func named(parent *doc.Node, fragment string) []*doc.Node {
	children := parent.Children()
	for i, block := range children {
		if isNamed(block, fragment) {
			return section(children[i:])
		}
		if within := named(block, fragment); within != nil {
			return within
		}
	}
	return nil
}

func isNamed(block *doc.Node, fragment string) bool {
	switch {
	case block.ID() == fragment:
		return true
	case strings.HasPrefix(fragment, "^"):
		return strings.HasSuffix(block.OwnText(), fragment)
	}
	return block.Type == doc.Heading && strings.EqualFold(strings.TrimSpace(block.OwnText()), fragment)
}

func section(blocks []*doc.Node) []*doc.Node {
	first, end := blocks[0], 1
	for first.Type == doc.Heading && end < len(blocks) && (blocks[end].Type != doc.Heading || blocks[end].Int("level") > first.Int("level")) {
		end++
	}
	return blocks[:end]
}

func anonymous(block *doc.Node) *doc.Node { return block.WithNewIDs(func() string { return "" }) }
