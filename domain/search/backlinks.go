package search

import (
	"context"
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
	sources, rows, err := s.linksTo(ctx, page)
	if err != nil {
		return found, err
	}
	for source, err := range s.workspace.EachReadable(ctx, caller, sources, limit+1) {
		if err != nil {
			return found, err
		}
		links, err := s.thatLeadTo(ctx, caller, page, rows[source.ID])
		switch {
		case err != nil:
			return found, err
		case len(links) == 0:
			continue
		case len(found.Pages) == limit:
			found.More = true
			return found, nil
		}
		texts, err := s.textsOf(ctx, &entry{number: links[0].number})
		if err != nil {
			return found, err
		}
		mention := Mention{Page: source, Others: max(0, len(links)-maxPassages)}
		for _, l := range links[:len(links)-mention.Others] {
			mention.Passages = append(mention.Passages, l.passage(texts[l.blockID], page))
		}
		found.Pages = append(found.Pages, mention)
	}
	return found, nil
}

// linksTo returns the links that name a page's id or any title that it has had, by the page that holds them.
func (s *Service) linksTo(ctx context.Context, page workspace.Page) (sources []string, rows map[string][]linkRow, err error) {
	names, err := s.workspace.NamesOf(ctx, page)
	if err != nil {
		return nil, nil, err
	}
	keys := []string{doc.PagePath + page.ID}
	for _, name := range names {
		keys = append(keys, namePrefix+name)
	}
	all, err := store.All(ctx, s.index, func(r *linkRow) []any { return []any{&r.number, &r.pageID, &r.blockID, &r.target, &r.words, &r.bare} }, `
		SELECT number, page_id, block_id, target, words, bare FROM json_each(?) asked CROSS JOIN links ON links.key = asked.value
		WHERE page_id <> ? ORDER BY number DESC, position`, store.JSON(keys), page.ID)
	rows = map[string][]linkRow{}
	for _, r := range all {
		if rows[r.pageID] == nil {
			sources = append(sources, r.pageID)
		}
		rows[r.pageID] = append(rows[r.pageID], r)
	}
	return sources, rows, err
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
