package search

import (
	"context"
	"math"
	"slices"
	"strings"

	"stet/domain/doc"
	"stet/domain/store"
	"stet/domain/workspace"
)

// maxPassages is how many blocks of one page are shown.
const maxPassages = 5

// Passage is a block with some of its words.
type Passage struct {
	BlockID string
	Words   Marked
}

// Mention is a page with the first of its blocks that link to another, or that have a tag.
type Mention struct {
	Page     workspace.Page
	Passages []Passage
	Others   int // blocks beyond those
}

// Mentions is the first pages of a list.
type Mentions struct {
	Pages []Mention
	More  bool
}

type linkRow struct {
	link
	number int
	pageID string
}

// Backlinks lists the pages that link to one or embed it, and that the caller may read, the newest first.
func (s *Service) Backlinks(ctx context.Context, caller workspace.Caller, page workspace.Page, limit int) (found Mentions, err error) {
	if _, err = s.freshen(ctx, listPatience); err != nil {
		return found, err
	}
	names, err := s.workspace.NamesOf(ctx, page)
	if err != nil {
		return found, err
	}
	keys := []string{doc.PagePath + page.ID}
	for _, name := range names {
		keys = append(keys, namePrefix+name)
	}
	for below, size := math.MaxInt, limit+1; len(found.Pages) <= limit; size *= 2 {
		sources, rows, err := s.linksTo(ctx, keys, below, size)
		if err != nil || len(sources) == 0 {
			return found, err
		}
		below = rows[sources[len(sources)-1]][0].number
		readable, err := s.workspace.FirstReadable(ctx, caller, sources, len(sources))
		for i := 0; i < len(readable) && err == nil && len(found.Pages) <= limit; i++ {
			var mention Mention
			if mention, err = s.mention(ctx, caller, readable[i], page, rows[readable[i].ID]); len(mention.Passages) > 0 {
				found.Pages = append(found.Pages, mention)
			}
		}
		if err != nil {
			return found, err
		}
	}
	return Mentions{Pages: found.Pages[:limit], More: true}, nil
}

// linksTo returns the links with some keys, by the page that holds them, for so many pages below a number.
func (s *Service) linksTo(ctx context.Context, keys []string, below, pages int) (sources []string, rows map[string][]linkRow, err error) {
	const keyed = `key IN (SELECT value FROM json_each(?))`
	all, err := store.All(ctx, s.index, func(r *linkRow) []any { return []any{&r.number, &r.pageID, &r.blockID, &r.target, &r.words, &r.bare} }, `
		SELECT number, page_id, block_id, target, words, bare FROM links
		WHERE `+keyed+` AND number IN (SELECT DISTINCT number FROM links WHERE `+keyed+` AND number < ? ORDER BY number DESC LIMIT ?)
		ORDER BY number DESC, position`, store.JSON(keys), store.JSON(keys), below, pages)
	rows = map[string][]linkRow{}
	for _, r := range all {
		if rows[r.pageID] == nil {
			sources = append(sources, r.pageID)
		}
		rows[r.pageID] = append(rows[r.pageID], r)
	}
	return sources, rows, err
}

// mention shows one page's links to another. It has no passages if none truly leads there.
func (s *Service) mention(ctx context.Context, caller workspace.Caller, from, to workspace.Page, links []linkRow) (Mention, error) {
	links, err := s.thatLeadTo(ctx, caller, to, links)
	if err != nil || len(links) == 0 || from.ID == to.ID {
		return Mention{}, err
	}
	texts, err := s.textsOf(ctx, &entry{number: links[0].number})
	mention := Mention{Page: from, Others: max(0, len(links)-maxPassages)}
	for _, l := range links[:len(links)-mention.Others] {
		mention.Passages = append(mention.Passages, l.passage(texts[l.blockID], to))
	}
	return mention, err
}

// thatLeadTo drops one page's links by title that mean another page, and keeps one link for a block.
func (s *Service) thatLeadTo(ctx context.Context, caller workspace.Caller, page workspace.Page, links []linkRow) ([]linkRow, error) {
	var targets []string
	for _, l := range links {
		if l.target != "" {
			targets = append(targets, l.target)
		}
	}
	if slices.Sort(targets); len(targets) > 0 {
		targets = slices.Compact(targets)
		leads, err := s.workspace.Follow(ctx, caller, links[0].pageID, targets[:min(len(targets), workspace.MaxTargets)])
		if err != nil {
			return nil, err
		}
		links = slices.DeleteFunc(links, func(l linkRow) bool { return l.target != "" && leads[l.target].Page.ID != page.ID })
		for i, l := range links {
			links[i].bare = l.bare || strings.HasPrefix(l.target, doc.PagePath) && leads[l.target].Renamed
		}
	}
	return slices.CompactFunc(links, func(a, b linkRow) bool { return a.blockID == b.blockID }), nil
}

// passage marks a link in its block's text. One with no words of its own reads as the title of its page.
func (l link) passage(text string, to workspace.Page) Passage {
	text, words := oneLine(text), oneLine(l.words)
	at := strings.Index(text, words)
	if at < 0 {
		return Passage{l.blockID, cut(text, snippetLength, nil, stretch{})}
	}
	if l.bare {
		text, words = text[:at]+to.Name()+text[at+len(words):], to.Name()
	}
	match := stretch{at, at + len(words)}
	return Passage{l.blockID, cut(text, snippetLength, []stretch{match}, match)}
}

// textsOf returns the text of each of a page's blocks.
func (s *Service) textsOf(ctx context.Context, e *entry) (map[string]string, error) {
	base, changed, err := s.texts(ctx, e)
	return textsByID(patched(base, changed)), err
}
