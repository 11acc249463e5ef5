package assistant

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"stet/domain/doc"
	"stet/domain/draft"
	"stet/domain/fault"
	"stet/domain/markdown"
	"stet/domain/ops"
	"stet/domain/store"
)

// planner turns clauses into operations. It tries each on a draft, so that later clauses see earlier ones.
type planner struct {
	*draft.Draft
	scope    map[string]bool // nil for the whole page
	added    map[string]bool // blocks of the draft whose ids the real run will not have
	replaced []clause
	calls    []ops.Call
}

// plan returns the operations for an exact request, or the text that it could not place and why.
func plan(page *doc.Node, scope []string, clauses []clause) (calls []ops.Call, missed string, err error) {
	if len(clauses) > ops.MaxBatch {
		return nil, "", fault.New(fault.TooLarge, "one request makes at most %d edits; send the rest in another", ops.MaxBatch)
	}
	p := &planner{added: map[string]bool{}}
	p.Draft = draft.New(page, func() string {
		id := store.NewID()
		p.added[id] = true
		return id
	})
	if scope != nil {
		p.scope = map[string]bool{}
		for _, id := range scope {
			p.scope[id] = true
		}
	}
	for _, c := range clauses {
		if err := p.add(c); err != nil {
			return nil, c.target, err
		}
	}
	return p.calls, "", nil
}

func (p *planner) add(c clause) error {
	search, matches, err := p.locate(c.target)
	if err != nil {
		return err
	}
	if c.verb == replace {
		p.replaced = append(p.replaced, c)
		return p.replace(matches, ops.ReplaceText{Find: search.Text, Replace: c.text, MatchScope: "document", WholeWords: search.WholeWords})
	}
	// A heading's words often come up in the text too. The block that is just those words is the one meant.
	if whole := slices.DeleteFunc(slices.Clone(matches), func(m draft.Match) bool { return !m.IsWhole() }); len(whole) > 0 {
		matches = whole
	}
	if len(matches) > 1 {
		return draft.Ambiguous(search.Text, matches, "quote more of the text, or select the block that you mean")
	}
	m := matches[0]
	if !m.IsWhole() || m.Block.Type().Code && c.verb != remove {
		find, text := inWords(c, m, search.Text)
		search.Text = find
		return p.replace(search.In(m.Block), ops.ReplaceText{Find: find, Replace: text, Target: p.target(m.Block), WholeWords: search.WholeWords})
	}
	if c.verb == remove {
		p.calls = append(p.calls, ops.NewCall("delete_block", p.target(m.Block)))
		p.Remove(m.Block)
		return nil
	}
	return p.insertBlock(c, m.Block)
}

// locate finds words in scope. It prefers whole words, so that "cat" is not
// found in "category", and follows words that an earlier clause has changed.
func (p *planner) locate(text string) (draft.Search, []draft.Match, error) {
	changed := text
	for _, c := range p.replaced {
		changed = strings.ReplaceAll(changed, c.target, c.text)
	}
	elsewhere := false
	for _, wording := range slices.Compact([]string{text, changed}) {
		all := p.FindAll(draft.Search{Text: wording})
		elsewhere = elsewhere || len(all) > 0
		all = slices.DeleteFunc(all, func(m draft.Match) bool { return p.scope != nil && !p.scope[m.Block.ID] && !p.added[m.Block.ID] })
		search := draft.Search{Text: wording, WholeWords: true}
		var whole []draft.Match
		for i, m := range all {
			if i == 0 || all[i-1].Block != m.Block {
				whole = append(whole, search.In(m.Block)...)
			}
		}
		if len(whole) > 0 {
			return search, whole, nil
		}
		if len(all) > 0 {
			return draft.Search{Text: wording}, all, nil
		}
	}
	if elsewhere {
		return draft.Search{}, nil, fault.New(fault.OutOfScope, "%.80q is on the page, but not in the selected blocks", text)
	}
	return draft.Search{}, nil, p.NotFound(text)
}

func (p *planner) replace(matches []draft.Match, params ops.ReplaceText) error {
	p.calls = append(p.calls, ops.NewCall("replace_text", params))
	return p.Replace(matches, params.Find, params.Replace)
}

func (p *planner) target(b *doc.Block) ops.Target {
	if p.added[b.ID] {
		return ops.Target{MatchText: b.Text()}
	}
	return ops.Target{BlockID: b.ID}
}

// insertBlock adds a paragraph or, beside a list item, another like it.
func (p *planner) insertBlock(c clause, anchor *doc.Block) error {
	var blocks []*doc.Node
	for line := range strings.Lines(c.text) {
		block := doc.New(doc.Paragraph, nil, doc.NewText(strings.TrimSpace(line), nil))
		if block.ContentSize() == 0 {
			continue
		}
		if item := anchor.Own(); item.Type == doc.Item {
			if block = item.WithHead(block); item.Attr("checked") != nil {
				block = block.WithAttr("checked", false)
			}
		}
		blocks = append(blocks, block)
	}
	params, at := ops.CreateBlock{Content: markdown.FormatBlocks(blocks)}, anchor.Behind()
	if c.verb == insertBefore {
		at = anchor.Before()
	}
	params.Place = p.place(c.verb, anchor)
	p.calls = append(p.calls, ops.NewCall("create_block", params))
	return p.Add(params.Content, at)
}

func (p *planner) place(v verb, anchor *doc.Block) ops.Place {
	switch {
	case p.added[anchor.ID] && v == insertBefore:
		return ops.Place{BeforeText: anchor.Text()}
	case p.added[anchor.ID]:
		return ops.Place{AfterText: anchor.Text()}
	case v == insertBefore:
		return ops.Place{BeforeBlockID: anchor.ID}
	}
	return ops.Place{AfterBlockID: anchor.ID}
}

// inWords says an insert or delete within a block as a replacement, with the spaces that the language needs.
func inWords(c clause, m draft.Match, words string) (find, text string) {
	switch c.verb {
	case insertAfter:
		return words, words + gap(words, c.text) + c.text + glue(c.text, m.After)
	case insertBefore:
		return words, glue(m.Before, c.text) + c.text + gap(c.text, words) + words
	}
	next, _ := utf8.DecodeRuneInString(m.After)
	switch {
	case words != strings.TrimSpace(words):
	case next == ' ' && (m.Before == "" || strings.HasSuffix(m.Before, " ")):
		words += " "
	case strings.HasSuffix(m.Before, " ") && (m.After == "" || strings.ContainsRune(closingMarks, next)):
		words = " " + words
	}
	return words, ""
}

const closingMarks = ".,;:!?)]"

// gap is the space between words of the page and those added beside them.
func gap(left, right string) string {
	last, _ := utf8.DecodeLastRuneInString(left)
	first, _ := utf8.DecodeRuneInString(right)
	if unicode.IsSpace(last) || unicode.IsSpace(first) || doc.IsCJK(last) || doc.IsCJK(first) ||
		strings.ContainsRune("([-/", last) || strings.ContainsRune(closingMarks+"-/'’", first) {
		return ""
	}
	return " "
}

// glue keeps added text from running into the word on its other side.
func glue(left, right string) string {
	if draft.InWord(left, right) {
		return " "
	}
	return ""
}
