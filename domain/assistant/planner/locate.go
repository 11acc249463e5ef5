package planner

import (
	"slices"
	"strings"

	"stet/domain/doc"
	"stet/domain/draft"
	"stet/domain/fault"
	"stet/domain/ops"
)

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

// locateOne finds the one place that a quotation means.
func (p *planner) locateOne(text string) (draft.Search, draft.Match, error) {
	search, matches, err := p.locate(text)
	if err != nil {
		return search, draft.Match{}, err
	}
	// A heading's words often come up in the text too. The block that is just those words is the one meant.
	if whole := slices.DeleteFunc(slices.Clone(matches), func(m draft.Match) bool { return !m.IsWhole() }); len(whole) > 0 {
		matches = whole
	}
	if len(matches) > 1 {
		return search, draft.Match{}, draft.Ambiguous(search.Text, matches, "quote more of the text, or select the block that you mean")
	}
	return search, matches[0], nil
}

// blocks returns what a clause about whole blocks is about: the block that it quotes, or else the selection.
func (p *planner) blocks(c clause) (blocks []*doc.Block, err error) {
	if c.target == "" {
		for b := range p.Root.Descendants() {
			if p.scope[b.ID] {
				blocks = append(blocks, b)
			}
		}
		if len(blocks) == 0 {
			return nil, fault.New(fault.BlockNotFound, "the selected blocks are no longer on the page; select again")
		}
		return blocks, nil
	}
	_, m, err := p.locateOne(c.target)
	if err == nil && !m.IsWhole() && !c.wholeBlock && c.verb != tag && c.verb != prioritise {
		err = fault.New(fault.InvalidRequest, `%.80q is only part of a block; quote all of it, or say: the block containing "…"`, c.target)
	}
	return []*doc.Block{m.Block}, err
}

func (p *planner) target(b *doc.Block) ops.Target {
	if p.added[b.ID] {
		return ops.Target{MatchText: b.Text()}
	}
	return ops.Target{BlockID: b.ID}
}

// beside names the place before or after a block, for the operation and on the draft.
func (p *planner) beside(anchor *doc.Block, before bool) (ops.Place, doc.Place) {
	target := p.target(anchor)
	if before {
		return ops.Place{BeforeBlockID: target.BlockID, BeforeText: target.MatchText}, anchor.Before()
	}
	return ops.Place{AfterBlockID: target.BlockID, AfterText: target.MatchText}, anchor.Behind()
}

// edge is the top or the end of the page.
func (p *planner) edge(top bool) (ops.Place, doc.Place) {
	if top && p.Root.First != nil {
		return p.beside(p.Root.First, true)
	}
	return ops.Place{}, p.Root.End()
}
