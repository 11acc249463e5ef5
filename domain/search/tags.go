package search

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"stet/domain/doc"
	"stet/domain/workspace"
)

// Limits of the tags in front matter. Those of blocks are in the schema.
const maxFrontMatter, maxTag = 64 << 10, 64

// tagged is how a page spells a tag, and its blocks that have it.
type tagged struct {
	Name   string
	Blocks []string // empty if only the front matter has it
}

// tagsOf returns a page's tags by their folded names.
func tagsOf(page *doc.Node) map[string]tagged {
	tags := map[string]tagged{}
	add := func(name string, blockIDs ...string) {
		if key := fold(name); key != "" {
			tags[key] = tagged{cmp.Or(tags[key].Name, name), append(tags[key].Blocks, blockIDs...)}
		}
	}
	if first := page.Content[0]; first.Type == doc.FrontMatter && first.Size() <= maxFrontMatter {
		for _, name := range yamlTags(first.PlainText()) {
			add(name)
		}
	}
	eachBlock(page, func(block *doc.Node) {
		for _, name := range block.Tags() {
			add(name, block.ID())
		}
	})
	return tags
}

// yamlTags reads "tags" as a list, or as names parted by commas. It reads nodes, so that aliases are never expanded.
func yamlTags(source string) (names []string) {
	var matter struct{ Tags yaml.Node }
	if !strings.Contains(source, "tags") || yaml.Unmarshal([]byte(source), &matter) != nil || matter.Tags.Kind == yaml.MappingNode {
		return nil
	}
	for _, n := range append(matter.Tags.Content, &matter.Tags) {
		if n.Kind != yaml.ScalarNode || n.Tag == "!!null" {
			continue
		}
		for name := range strings.FieldsFuncSeq(n.Value, func(r rune) bool { return strings.ContainsRune(",，、", r) }) {
			if name = strings.TrimPrefix(oneLine(name), "#"); name != "" && utf8.RuneCountInString(name) <= maxTag {
				names = append(names, name)
			}
		}
	}
	return names
}

// TagsOf lists the tags of a page's front matter and blocks, by name.
func TagsOf(page *doc.Node) (names []string) {
	tags := tagsOf(page)
	for _, key := range slices.Sorted(maps.Keys(tags)) {
		names = append(names, tags[key].Name)
	}
	return names
}

// Tag is a tag with the number of pages that have it.
type Tag struct {
	Name  string
	Pages int
}

// Tags lists the tags of the pages that the caller may read, by name.
func (s *Service) Tags(ctx context.Context, caller workspace.Caller) (tags []Tag, err error) {
	ids, entries, err := s.entriesWith(ctx, func(e *entry) bool { return len(e.Tags) > 0 })
	if err != nil {
		return nil, err
	}
	counted := map[string]Tag{}
	for page, err := range s.workspace.EachReadable(ctx, caller, ids, len(ids)) {
		if err != nil {
			return nil, err
		}
		for key, tag := range entries[page.ID].Tags {
			counted[key] = Tag{cmp.Or(counted[key].Name, tag.Name), counted[key].Pages + 1}
		}
	}
	for _, key := range slices.Sorted(maps.Keys(counted)) {
		tags = append(tags, counted[key])
	}
	return tags, nil
}

// Tagged lists the pages that have a tag and that the caller may read, those edited last first.
func (s *Service) Tagged(ctx context.Context, caller workspace.Caller, name string, limit int) (found Mentions, err error) {
	if err := (Query{Tag: name}).check(); err != nil {
		return found, err
	}
	key := fold(name)
	ids, entries, err := s.entriesWith(ctx, func(e *entry) bool { return e.Tags[key].Name != "" })
	if err != nil {
		return found, err
	}
	pages, err := s.workspace.FirstReadable(ctx, caller, ids, limit+1)
	for _, page := range pages[:min(len(pages), limit)] {
		texts, err := s.textsOf(ctx, entries[page.ID])
		if err != nil {
			return found, err
		}
		blocks := slices.DeleteFunc(slices.Clone(entries[page.ID].Tags[key].Blocks), func(id string) bool { return texts[id] == "" })
		mention := Mention{Page: page, Others: max(0, len(blocks)-maxPassages)}
		for _, id := range blocks[:len(blocks)-mention.Others] {
			mention.Passages = append(mention.Passages, Passage{id, cut(oneLine(texts[id]), snippetLength, nil, stretch{})})
		}
		found.Pages = append(found.Pages, mention)
	}
	found.More = len(pages) > limit
	return found, err
}

// entriesWith returns the pages that pass a test, those edited last first, and their entries.
func (s *Service) entriesWith(ctx context.Context, passes func(*entry) bool) (ids []string, entries map[string]*entry, err error) {
	_, err = s.freshen(ctx, listPatience)
	entries = map[string]*entry{}
	for _, e := range *s.listed.Load() {
		if passes(e) {
			ids, entries[e.PageID] = append(ids, e.PageID), e
		}
	}
	slices.SortStableFunc(ids, func(a, b string) int { return cmp.Compare(entries[b].Edited, entries[a].Edited) })
	return ids, entries, err
}
