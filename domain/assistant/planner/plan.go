// Package planner owns exact requests: it reads one in English or Chinese and
// turns it into operations, with no model. It takes a request only if it
// understands every word.
//
// It may import the pure packages, store and ops.
package planner

import (
	"cmp"
	"strings"

	"stet/domain/doc"
	"stet/domain/draft"
	"stet/domain/fault"
	"stet/domain/markdown"
	"stet/domain/ops"
	"stet/domain/store"
)

// Page is what a request was sent from.
type Page struct {
	Title    string
	Content  *doc.Node
	Scope    []string // the selected blocks; nil for the whole page
	Selected string   // the selected words, if they are within one block
}

// planner tries each clause on a draft, so that later clauses see earlier ones.
type planner struct {
	*draft.Draft
	selected string
	scope    map[string]bool // nil for the whole page
	added    map[string]bool // blocks of the draft whose ids the real run will not have
	replaced []clause
	calls    []ops.Call
}

// Plan returns the operations for a request, or the text that it could not place and why.
func (r Request) Plan(page Page) (calls []ops.Call, missed string, err error) {
	if len(r) > ops.MaxBatch {
		return nil, "", fault.New(fault.TooLarge, "one request makes at most %d edits; send the rest in another", ops.MaxBatch)
	}
	if c := r[0]; len(r) == 1 && (c.verb == retitle || c.verb == rename && c.target == page.Title && page.Scope == nil) {
		return []ops.Call{ops.NewCall("rename_document", ops.Rename{Title: c.text})}, "", nil
	}
	p := &planner{selected: page.Selected, added: map[string]bool{}}
	p.Draft = draft.New(page.Content, func() string {
		id := store.NewID()
		p.added[id] = true
		return id
	})
	if page.Scope != nil {
		p.scope = map[string]bool{}
		for _, id := range page.Scope {
			p.scope[id] = true
		}
	}
	for _, c := range r {
		if err := p.add(c); err != nil {
			return nil, c.target, err
		}
	}
	return p.calls, "", nil
}

func (p *planner) add(c clause) error {
	switch c.verb {
	case replace, rename:
		if c.wholeBlock {
			return p.replaceInOne(c)
		}
		return p.replaceAll(c)
	case removeAll:
		return p.removeAll(c.target)
	case addAtEnd, addAtTop:
		if p.scope == nil || c.ofPage {
			place, at := p.edge(c.verb == addAtTop)
			return p.insert(c.text, nil, place, at)
		}
	case insertAfter, insertBefore, remove:
		if c.target != "" && !c.wholeBlock {
			return p.atWords(c)
		}
	}
	blocks, err := p.blocks(c)
	if err != nil {
		return err
	}
	return p.atBlocks(c, blocks)
}

func (p *planner) replaceAll(c clause) error {
	search, matches, err := p.locate(c.target)
	if err != nil {
		return err
	}
	p.replaced = append(p.replaced, c)
	params := ops.ReplaceText{Find: search.Text, Replace: c.text, WholeWords: search.WholeWords}
	// Naming the block spares the executor another search of the page.
	if b := matches[0].Block; b == matches[len(matches)-1].Block && !p.added[b.ID] {
		params.Target = p.target(b)
	} else {
		params.MatchScope = "document"
	}
	return p.replace(matches, params)
}

// replaceInOne leaves the words alone elsewhere, as the request names a heading, a line or the like.
func (p *planner) replaceInOne(c clause) error {
	search, m, err := p.locateOne(c.target)
	if err != nil {
		return err
	}
	return p.replace(search.In(m.Block), ops.ReplaceText{Find: search.Text, Replace: c.text, Target: p.target(m.Block), WholeWords: search.WholeWords})
}

// removeAll takes a space along with the words, so that none is left doubled.
func (p *planner) removeAll(text string) error {
	search, matches, err := p.locate(text)
	if err != nil {
		return err
	}
	for _, m := range matches {
		if m.IsWhole() && m.Block.First == nil {
			p.remove(m.Block)
		}
	}
	for _, wording := range []string{search.Text + " ", " " + search.Text, search.Text} {
		if found, _, _ := p.locate(wording); found == (draft.Search{Text: wording, WholeWords: search.WholeWords}) {
			err = cmp.Or(err, p.replaceAll(clause{target: wording}))
		}
	}
	return err
}

// atWords inserts or deletes within a block, unless the quotation is all of one.
func (p *planner) atWords(c clause) error {
	search, m, err := p.locateOne(c.target)
	if err != nil {
		return err
	}
	// A quote's first paragraph holds its id, and is not the quote: the others were not asked to go.
	opensQuote := c.verb == remove && m.Block.First != nil && m.Block.Type() != doc.Item
	if m.IsWhole() && !opensQuote && (!m.Block.Type().Code || c.verb == remove) {
		return p.atBlocks(c, []*doc.Block{m.Block})
	}
	find, text := inWords(c, m, search.Text)
	search.Text = find
	return p.replace(search.In(m.Block), ops.ReplaceText{Find: find, Replace: text, Target: p.target(m.Block), WholeWords: search.WholeWords})
}

func (p *planner) replace(matches []draft.Match, params ops.ReplaceText) error {
	p.calls = append(p.calls, ops.NewCall("replace_text", params))
	return p.Replace(matches, params.Find, params.Replace)
}

func (p *planner) remove(b *doc.Block) {
	if p.Find(b.ID) != nil {
		p.calls = append(p.calls, ops.NewCall("delete_block", p.target(b)))
		p.Remove(b)
	}
}

// insert adds a paragraph for each line or, beside a list item, another like it.
func (p *planner) insert(text string, like *doc.Block, place ops.Place, at doc.Place) error {
	blocks := paragraphs(text)
	for i := range blocks {
		if like != nil && like.Type() == doc.Item {
			if blocks[i] = like.Own().WithHead(blocks[i]); like.Own().Attr("checked") != nil {
				blocks[i] = blocks[i].WithAttr("checked", false)
			}
		}
	}
	params := ops.CreateBlock{Content: markdown.FormatBlocks(blocks), Place: place}
	p.calls = append(p.calls, ops.NewCall("create_block", params))
	return p.Add(params.Content, at)
}

func paragraphs(text string) (blocks []*doc.Node) {
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line != "" {
			blocks = append(blocks, doc.New(doc.Paragraph, nil, doc.NewText(line, nil)))
		}
	}
	return blocks
}
