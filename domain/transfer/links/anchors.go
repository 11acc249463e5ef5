package links

import (
	"cmp"
	"hash/maphash"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"stet/domain/doc"
	"stet/domain/transfer/pagefile"
)

// Anchors finds the block of a page that a fragment names. An import holds those of all its pages, so they are small.
type Anchors struct {
	byName []anchor
	ids    string // each followed by a space
}

type anchor struct {
	name uint32 // a hash
	idAt uint32
}

func hashOf(name string) uint32 { return uint32(maphash.String(seed, name)) }

var (
	seed       = maphash.MakeSeed()
	namedInTag = regexp.MustCompile(`<[A-Za-z][^<>]*?\s(?:id|name)=["']?([^"'\s>]+)`)
	namedAtEnd = regexp.MustCompile(`(?:^|\s)(\^[A-Za-z0-9-]+)$|\{#([^\s{}]+)\}$`)
)

// AnchorsOf reads a page whose blocks have ids: its headings as GitHub and Obsidian name them,
// "{#name}", Obsidian's "^name", and ids and names in its HTML.
func AnchorsOf(page *doc.Node) Anchors { return AnchorsWith(page, nil) }

// AnchorsWith is AnchorsOf with further names, each for the block of some number, counting all blocks in order from 0.
func AnchorsWith(page *doc.Node, names map[string]int) Anchors {
	c := collector{seen: map[string]int{}}
	c.visit(page.Content)
	for _, name := range slices.Sorted(maps.Keys(names)) {
		c.add(letters(Slug(name)), c.ids[names[name]])
	}
	slices.SortStableFunc(c.anchors, func(a, b anchor) int { return cmp.Compare(a.name, b.name) })
	return Anchors{slices.Clone(c.anchors), string(c.named)}
}

// Fragment is what names a block in a file: in an ordinary link, and in a wikilink.
type Fragment struct{ Link, Wiki string }

// FragmentsOf is the inverse of AnchorsOf: by id, the blocks that have a name in the page's Markdown.
func FragmentsOf(page *doc.Node) map[string]Fragment {
	c := collector{seen: map[string]int{}, fragments: map[string]Fragment{}}
	c.visit(page.Content)
	return c.fragments
}

type collector struct {
	anchors   []anchor
	named     []byte // the ids of the blocks that have a name
	seen      map[string]int
	ids       []string            // of the blocks so far
	fragments map[string]Fragment // nil unless they are wanted
}

func (c *collector) name(blockID string, fragment Fragment) {
	c.add(Slug(fragment.Link), blockID)
	if _, named := c.fragments[blockID]; !named && c.fragments != nil && fragment.Link != "" {
		c.fragments[blockID] = fragment
	}
}

func (c *collector) add(name, blockID string) {
	last := len(c.anchors) - 1
	if last >= 0 && string(c.named[c.anchors[last].idAt:len(c.named)-1]) == blockID {
		c.anchors = append(c.anchors, anchor{hashOf(name), c.anchors[last].idAt})
		return
	}
	c.anchors = append(c.anchors, anchor{hashOf(name), uint32(len(c.named))})
	c.named = append(append(c.named, blockID...), ' ')
}

func (c *collector) visit(blocks []*doc.Node) {
	for i, block := range blocks {
		c.ids = append(c.ids, block.ID())
		if block.Type == doc.Heading {
			words := block.Words()
			slug := Slug(words)
			earlier := c.seen[slug]
			if c.seen[slug]++; earlier > 0 {
				slug += "-" + strconv.Itoa(earlier)
			}
			if earlier > 0 || strings.ContainsAny(words, "#|[]^") {
				words = slug
			}
			c.name(block.ID(), Fragment{slug, words})
			c.add(letters(slug), block.ID())
		}
		for _, textblock := range block.Textblocks() {
			for j, n := range textblock.Content {
				switch {
				case n.Type == doc.InlineHTML || block.Type == doc.HTMLBlock:
					for _, match := range namedInTag.FindAllStringSubmatch(n.PlainText(), -1) {
						c.name(block.ID(), Fragment{match[1], match[1]})
					}
				case j == len(textblock.Content)-1 && !block.Type.Code && strings.ContainsAny(n.Text, "^{"):
					c.addEnding(n.Text, blocks[:i+1])
				}
			}
		}
		c.visit(block.Children())
	}
}

// addEnding names the last of some blocks, or the one before it if the name stands alone.
func (c *collector) addEnding(text string, blocks []*doc.Node) {
	match, last := namedAtEnd.FindStringSubmatch(text), len(blocks)-1
	if match == nil {
		return
	}
	if last > 0 && blocks[last].OwnText() == match[1] {
		last--
	}
	c.name(blocks[last].ID(), Fragment{match[1] + match[2], match[1] + match[2]})
}

// Find returns the id of the block that a fragment names. Sites differ in the punctuation that they keep, so that comes second.
func (a Anchors) Find(fragment string) (blockID string, found bool) {
	slug := Slug(fragment)
	for _, name := range []string{slug, letters(slug)} {
		at, found := slices.BinarySearchFunc(a.byName, hashOf(name), func(a anchor, name uint32) int { return cmp.Compare(a.name, name) })
		if found {
			blockID, _, _ = strings.Cut(a.ids[a.byName[at].idAt:], " ")
			return blockID, true
		}
	}
	return "", false
}

// Slug is a heading's fragment as GitHub makes it.
func Slug(heading string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == ' ':
			return '-'
		case r == '-' || r == '_' || unicode.In(r, unicode.L, unicode.N, unicode.Mc):
			return r
		}
		return -1
	}, pagefile.Fold(heading))
}

var joiners = strings.NewReplacer("-", "", "_", "")

// letters starts with a space, which no slug holds.
func letters(slug string) string { return " " + joiners.Replace(slug) }
