package ops

import (
	"strings"

	"stet/domain/draft"
	"stet/domain/fault"
	"stet/domain/markdown"
	"stet/domain/store"
)

type replacement struct {
	Search  string `json:"search" jsonschema:"Markdown that stands exactly once in the page's export."`
	Replace string `json:"replace" jsonschema:"Markdown to put in its place."`
}

var replacementSchema = schemaOf[replacement]()

// UnmarshalJSON refuses a misspelt replace, which would otherwise delete what search finds.
func (r *replacement) UnmarshalJSON(text []byte) error {
	var params Params
	if err := Decode(text, &params); err != nil {
		return fault.New(fault.InvalidRequest, "each of edits must be an object with search and replace")
	}
	if err := params.check("an edit", replacementSchema); err != nil {
		return err
	}
	type plain replacement
	return params.decode((*plain)(r))
}

type markdownEditParams struct {
	Edits       []replacement `json:"edits,omitempty" jsonschema:"Up to 100 pairs of search and replace, made in order in the page's Markdown."`
	FullContent *string       `json:"full_content,omitempty" jsonschema:"In place of edits: the whole page as Markdown. It needs base_version."`
	BaseContent *string       `json:"base_content,omitempty" jsonschema:"The Markdown that full_content was made from, if no version reads like it."`
	Partly      bool          `json:"skip_conflicts,omitempty" jsonschema:"Leave out what conflicts with later edits, and list it in conflicts."`
}

var markdownEdit = edits("markdown_edit",
	"Edit a page as Markdown. Only the blocks that differ change, and ids and metadata are kept. Each kind of change needs its block operation's switch.",
	func(e *editing, p markdownEditParams) error {
		e.skipConflicts, e.isWholeText = p.Partly, p.FullContent != nil
		switch {
		case (p.FullContent == nil) == (len(p.Edits) == 0):
			return fault.New(fault.InvalidRequest, "give either edits or full_content")
		case len(p.Edits) > MaxBatch:
			return fault.New(fault.TooLarge, "give at most %d edits, or full_content", MaxBatch)
		case p.BaseContent != nil && p.FullContent == nil:
			return fault.New(fault.InvalidRequest, "base_content goes with full_content")
		case p.BaseContent != nil:
			return e.rewriteFrom(*p.BaseContent, *p.FullContent)
		case p.FullContent != nil && e.call.shared.BaseVersion == 0 && e.call.version() > 0:
			return fault.New(fault.InvalidRequest, "full_content needs base_version, the version that you read, so that it overwrites nobody")
		case p.FullContent != nil:
			return e.RewritePage(*p.FullContent)
		}
		text := markdown.Format(e.Page())
		for i, edit := range p.Edits {
			search := strings.ReplaceAll(edit.Search, "\r\n", "\n")
			switch count := strings.Count(text, search); {
			case search == "":
				return fault.New(fault.InvalidRequest, "edits[%d]: search is empty", i)
			case count != 1:
				return fault.Within(e.NotOnceInMarkdown(search, count), "edits[%d]", i)
			}
			text = strings.Replace(text, search, edit.Replace, 1)
		}
		return e.RewritePage(text)
	})

// rewriteFrom makes the edit that leads from one text to another. The first borrows its ids
// from base_version if that reads the same, and otherwise from the page as it is.
func (e *editing) rewriteFrom(base, content string) error {
	if e.base != e.now && markdown.Format(e.base) != base {
		e.Draft = draft.New(e.now, store.NewID)
	}
	if err := e.RewritePage(base); err != nil {
		return fault.Within(err, "base_content")
	}
	e.base = e.Page()
	e.Draft = draft.New(e.base, store.NewID)
	return e.RewritePage(content)
}

type restoreParams struct {
	Version int    `json:"version" jsonschema:"The version to go back to. The page's history is kept."`
	BlockID string `json:"block_id,omitempty" jsonschema:"Restore only this block."`
}

var restoreVersion = edits("restore_version", "Make a page, or one block of it, read as it did at an earlier version.",
	func(e *editing, p restoreParams) error {
		c := e.call
		if p.Version < 1 || p.Version > c.version() {
			return fault.New(fault.InvalidRequest, "version must be from 1 to %d", c.version())
		}
		then, err := c.review.Version(c.ctx, c.caller, c.shared.DocumentID, p.Version)
		if err != nil {
			return err
		}
		if p.BlockID != "" {
			return e.RestoreBlock(then, p.BlockID)
		}
		return e.Restore(then)
	})
