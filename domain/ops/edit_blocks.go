package ops

import (
	"slices"
	"strings"
	"unicode/utf8"

	"stet/domain/draft"
	"stet/domain/fault"
)

// Limits of a block's tags.
const (
	MaxTags      = 32
	MaxTagLength = 64
)

// CreateBlock holds the parameters of create_block.
type CreateBlock struct {
	Content string `json:"content" jsonschema:"Markdown of one or more blocks. In a table: rows, such as | a | b |."`
	Place
}

var createBlock = edits("create_block", "Add blocks to a page: at its end, or after, before or inside a block.",
	func(e *editing, p CreateBlock) error {
		at, err := e.place(p.Place)
		if err != nil {
			return err
		}
		return e.Add(p.Content, at)
	})

type updateParams struct {
	Target
	Content  *string  `json:"content,omitempty" jsonschema:"The block's new Markdown. Plain text keeps its type. Its children stay, unless the Markdown has its own."`
	Priority string   `json:"priority,omitempty" enum:"low normal medium high critical" jsonschema:"How much the block matters to a reader that filters."`
	Tags     []string `json:"tags,omitempty" jsonschema:"All of the block's tags."`
	Locked   *bool    `json:"locked,omitempty" jsonschema:"For people only: whether agents must leave the block alone."`
}

var updateBlock = edits("update_block", "Change one block's content, priority or tags. It keeps its id.",
	func(e *editing, p updateParams) error {
		meta, err := p.meta(e)
		if err != nil {
			return err
		}
		block, err := e.find(p.Target)
		if err != nil {
			return err
		}
		for name, value := range meta {
			if err := e.SetMeta(block, name, value); err != nil {
				return err
			}
		}
		if p.Content == nil {
			return nil
		}
		return e.Rewrite(block, *p.Content)
	})

func (p updateParams) meta(e *editing) (map[string]any, error) {
	meta := map[string]any{}
	if p.Priority != "" {
		meta["priority"] = p.Priority
	}
	if p.Locked != nil {
		if e.call.caller.IsAgent() {
			return nil, fault.New(fault.Forbidden, "only a person can lock or unlock a block; leave out locked")
		}
		meta["locked"] = *p.Locked
	}
	if p.Tags != nil {
		tags := []string{}
		for _, tag := range p.Tags {
			if tag = strings.TrimSpace(tag); tag == "" || utf8.RuneCountInString(tag) > MaxTagLength || len(p.Tags) > MaxTags {
				return nil, fault.New(fault.InvalidRequest, "a block takes up to %d tags of 1 to %d characters", MaxTags, MaxTagLength)
			}
			if !slices.Contains(tags, tag) {
				tags = append(tags, tag)
			}
		}
		meta["tags"] = tags
	}
	if len(meta) == 0 && p.Content == nil {
		return nil, fault.New(fault.InvalidRequest, "update_block needs content, priority, tags or locked")
	}
	return meta, nil
}

// ReplaceText holds the parameters of replace_text.
type ReplaceText struct {
	Find    string `json:"find" jsonschema:"Exact text, without Markdown. It may cross formatting."`
	Replace string `json:"replace" jsonschema:"Plain text. Words that stay keep their formatting, and new ones take that of what they replace."`
	Target
	MatchScope      string `json:"match_scope,omitempty" enum:"block document" jsonschema:"document replaces in every block. By default find must be in just one."`
	MaxReplacements int    `json:"max_replacements,omitzero" jsonschema:"Replace only the first so many. By default, all."`
	WholeWords      bool   `json:"whole_words,omitzero" jsonschema:"Pass over matches inside longer words."`
}

var replaceText = edits("replace_text", "Replace exact text in one block or the whole page, and keep the formatting.",
	func(e *editing, p ReplaceText) error {
		matches, err := p.matches(e)
		if err != nil {
			return err
		}
		if p.MaxReplacements > 0 {
			matches = matches[:min(len(matches), p.MaxReplacements)]
		}
		return e.Replace(matches, p.Find, p.Replace)
	})

func (p ReplaceText) matches(e *editing) ([]draft.Match, error) {
	search := draft.Search{Text: p.Find, WholeWords: p.WholeWords}
	switch {
	case p.Find == "":
		return nil, fault.New(fault.InvalidRequest, "find is empty; give the text to replace")
	case p.MaxReplacements < 0:
		return nil, fault.New(fault.InvalidRequest, "max_replacements cannot be negative")
	case p.Target != Target{}:
		block, err := e.find(p.Target)
		if err != nil {
			return nil, err
		}
		if matches := search.In(block); len(matches) > 0 {
			return matches, nil
		}
		return nil, fault.Within(e.NotFound(p.Find), "in block %s", block.ID)
	}
	matches, err := e.search(search)
	if err == nil && p.MatchScope != "document" {
		_, err = oneBlock(p.Find, matches, `give block_id, or match_scope "document" to replace them all`)
	}
	return matches, err
}

var deleteBlock = edits("delete_block", "Remove a block with the blocks inside it.", func(e *editing, p Target) error {
	block, err := e.find(p)
	if err == nil {
		e.Remove(block)
	}
	return err
})

type moveParams struct {
	Target
	Place
}

var moveBlock = edits("move_block", "Move a block, with the blocks inside it, to another place on its page.",
	func(e *editing, p moveParams) error {
		block, err := e.find(p.Target)
		if err != nil {
			return err
		}
		to, err := e.place(p.Place)
		if err != nil {
			return err
		}
		return e.Put(block, to)
	})
