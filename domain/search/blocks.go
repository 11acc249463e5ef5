package search

import (
	"slices"
	"strings"

	"stet/domain/doc"
)

// block is a block's own text. Among changes, one without text has been removed.
type block struct{ id, text string }

// eachBlock visits the blocks within a page or block, in order.
func eachBlock(parent *doc.Node, visit func(*doc.Node)) {
	for _, n := range parent.Children() {
		visit(n)
		eachBlock(n, visit)
	}
}

// read returns a page's blocks that have text.
func read(page *doc.Node) (blocks []block) {
	opening := page.Opening()
	var heads []block
	eachBlock(page, func(n *doc.Node) {
		switch b := (block{n.ID(), strings.ReplaceAll(n.OwnText(), blockEnd, " ")}); {
		case b.text == "":
		case n == opening || n.Type == doc.FrontMatter:
			heads = slices.Insert(heads, 0, b)
		default:
			blocks = append(blocks, b)
		}
	})
	// What mostly repeats the title goes last, as the first of equal blocks makes the snippet.
	return append(blocks, heads...)
}

func sizeOf(blocks []block) (size int) {
	for _, b := range blocks {
		size += len(b.text)
	}
	return size
}

// changes returns what makes base into now, and how much text of either that touches.
func changes(base, now []block) (changed []block, size int) {
	left := textsByID(base)
	for _, b := range now {
		if old := left[b.id]; old != b.text {
			changed, size = append(changed, b), size+max(len(old), len(b.text))
		}
		delete(left, b.id)
	}
	for _, b := range base {
		if left[b.id] != "" {
			changed, size = append(changed, block{id: b.id}), size+len(b.text)
		}
	}
	return changed, size
}

// patched is the inverse of changes, but for the order of blocks.
func patched(base, changed []block) []block {
	if len(changed) == 0 {
		return base
	}
	left := textsByID(changed)
	for i, b := range base {
		if text, differs := left[b.id]; differs {
			base[i].text = text
			delete(left, b.id)
		}
	}
	for _, b := range changed {
		if left[b.id] != "" {
			base = append(base, b)
		}
	}
	return slices.DeleteFunc(base, func(b block) bool { return b.text == "" })
}

func textsByID(blocks []block) map[string]string {
	texts := make(map[string]string, len(blocks))
	for _, b := range blocks {
		texts[b.id] = b.text
	}
	return texts
}

const blockEnd = "\x1e"

func pack(blocks []block) string {
	var packed strings.Builder
	for _, b := range blocks {
		packed.WriteString(b.id + " ")
		packed.WriteString(b.text)
		packed.WriteString(blockEnd)
	}
	return packed.String()
}

func unpack(packed string) []block {
	blocks := make([]block, 0, strings.Count(packed, blockEnd))
	for one := range strings.SplitSeq(packed, blockEnd) {
		if id, text, ok := strings.Cut(one, " "); ok {
			blocks = append(blocks, block{id, text})
		}
	}
	return blocks
}
