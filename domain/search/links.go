package search

import (
	"context"
	"hash/fnv"
	"maps"
	"slices"
	"strings"

	"stet/domain/doc"
	"stet/domain/store"
	"stet/domain/workspace"
)

// link is a row of the table links: one page that a block may lead to.
type link struct {
	key     string // a page's address, or namePrefix and a folded title
	blockID string
	target  string // of a link by title, or of one whose words may be a title
	words   string
	bare    bool // the words are only its address or target
}

const namePrefix = "[["

// linksOf returns the pages that a page's blocks lead to, each once for a block.
func linksOf(page *doc.Node) (links []link) {
	eachBlock(page, func(block *doc.Node) {
		leaves := []*doc.Node{block}
		for _, textblock := range block.Textblocks() {
			leaves = append(leaves, textblock.Content...)
		}
		var seen map[string]bool
		for i, n := range leaves {
			for _, address := range n.Addresses() {
				for _, l := range linksAt(n, address) {
					if seen[l.key] {
						continue
					}
					if seen == nil {
						seen = map[string]bool{}
					}
					l.blockID, l.words = block.ID(), wordsOf(leaves[i:])
					seen[l.key], l.bare = true, l.words == address
					links = append(links, l)
				}
			}
		}
	})
	return links
}

func linksAt(n *doc.Node, address string) (links []link) {
	if id, _, ok := doc.PageAt(address); ok {
		l := link{key: doc.PagePath + id}
		if n.Type == doc.WikiLink && n.Lead() != n.Str("target") {
			l.target = n.Lead()
		}
		return []link{l}
	}
	if n.NamesTarget() && n.Str("target") == address {
		for _, name := range workspace.NamesIn(address) {
			links = append(links, link{key: namePrefix + name, target: address})
		}
	}
	return links
}

// wordsOf returns the text of the first leaf, and of those after it that go on with its link in other formatting.
func wordsOf(leaves []*doc.Node) string {
	words := []byte(leaves[0].PlainText())
	mark, linked := leaves[0].Marks.Find(doc.Link)
	for i := 1; linked && i < len(leaves) && leaves[i].Marks.Has(mark); i++ {
		words = append(words, leaves[i].PlainText()...)
	}
	return string(words)
}

// digest tells whether a page's links have changed. It is 0 for none.
func digest(links []link) uint64 {
	if len(links) == 0 {
		return 0
	}
	sum := fnv.New64a()
	for _, l := range links {
		sum.Write([]byte(strings.Join([]string{l.key, l.blockID, l.target, l.words, ""}, blockEnd)))
	}
	return sum.Sum64()
}

func (u update) saveLinks(exec func(query string, args ...any)) {
	if u.relinked {
		exec(`DELETE FROM links WHERE number = ?`, u.entry.number)
		for i, l := range u.links {
			exec(`INSERT INTO links VALUES (?, ?, ?, ?, ?, ?, ?, ?)`, u.entry.number, i, l.key, u.entry.PageID, l.blockID, l.target, l.words, l.bare)
		}
	}
}

// recordNamedLinks keeps, outside the index, since when pages link by each title: that decides which page they mean.
func (s *Service) recordNamedLinks(ctx context.Context, updates []update) error {
	named := map[*entry]map[string]bool{}
	for _, u := range updates {
		for _, l := range u.links {
			if l.target != "" && u.relinked {
				if named[u.entry] == nil {
					named[u.entry] = map[string]bool{}
				}
				named[u.entry][l.target] = true
			}
		}
	}
	if len(named) == 0 {
		return nil
	}
	return s.db.Write(ctx, func(tx *store.Tx) error {
		for e, targets := range named {
			if err := workspace.RecordLinks(tx, e.PageID, slices.Collect(maps.Keys(targets)), e.Edited); err != nil {
				return err
			}
		}
		return nil
	})
}
