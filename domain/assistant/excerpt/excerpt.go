// Package excerpt owns what a model is shown of pages: the blocks that fit a
// budget, and the check of what it then cites.
//
// It may import doc and markdown.
package excerpt

import (
	"slices"
	"strings"

	"stet/domain/doc"
	"stet/domain/markdown"
)

// lineTokens is what a block's number or id costs beside its text.
const lineTokens = 6

// Tokens estimates how many tokens a text takes: one for 3.5 letters, or for one Chinese character.
func Tokens(text string) int { return len(text) * 2 / 7 }

// Block is one block of a page, without those inside it.
type Block struct {
	*doc.Block
	Number  int    // its place in the page, from 1
	Heading string // the one that it stands under
}

// Markdown writes the block.
func (b Block) Markdown() string {
	text := strings.TrimSpace(markdown.FormatBlocks([]*doc.Node{b.Own()}))
	if b.Type() == doc.TableRow {
		// A row is written as a table of its own.
		text, _, _ = strings.Cut(text, "\n")
	}
	return text
}

// Blocks lists a page's blocks. Tables are there as their rows.
func Blocks(page *doc.Node) (blocks []Block) {
	outline, heading := doc.NewOutline(page), ""
	blocks = make([]Block, 0, outline.Len())
	for b := range outline.Root.Descendants() {
		if b.Type() == doc.Heading {
			heading = b.Text()
		}
		if b.Type() != doc.Table {
			blocks = append(blocks, Block{b, len(blocks) + 1, heading})
		}
	}
	return blocks
}

// Within keeps the blocks that are in a scope. nil allows all.
func Within(blocks []Block, scope []string) []Block {
	if scope == nil {
		return blocks
	}
	allowed := map[string]bool{}
	for _, id := range scope {
		allowed[id] = true
	}
	return slices.DeleteFunc(slices.Clone(blocks), func(b Block) bool { return !allowed[b.ID] })
}
