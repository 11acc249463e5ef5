package ops

import (
	"stet/domain/anchor"
	"stet/domain/comment"
	"stet/domain/doc"
	"stet/domain/draft"
	"stet/domain/fault"
)

// Spot names a block, or words in one.
type Spot struct {
	BlockID    string `json:"block_id,omitempty" jsonschema:"The id of the block."`
	MatchText  string `json:"match_text,omitempty" jsonschema:"In place of block_id: exact text that only one block has."`
	Quote      string `json:"quote,omitempty" jsonschema:"Exact words of the block. Without them, the whole block is meant."`
	Occurrence int    `json:"occurrence,omitzero" jsonschema:"Which one, counting from 1, if the quote is there more than once."`
}

// withID turns a match_text into the id of its block.
func (s Spot) withID(e *editing) (Spot, error) {
	if s.MatchText == "" {
		return s, nil
	}
	b, err := e.find(Target{s.BlockID, s.MatchText})
	if err == nil {
		s.BlockID, s.MatchText = b.ID, ""
	}
	return s, err
}

// find returns the one match of the quote.
func (s Spot) find(e *editing) (draft.Match, error) {
	search := draft.Search{Text: s.Quote}
	var matches []draft.Match
	if s.BlockID == "" {
		var err error
		if matches, err = e.search(search); err != nil {
			return draft.Match{}, err
		}
	} else if b, err := e.byID(s.BlockID); err != nil {
		return draft.Match{}, err
	} else if matches = search.In(b); len(matches) == 0 {
		return draft.Match{}, fault.New(fault.TextNotFound, "block %s does not have the words %.80q; query gives its text", b.ID, s.Quote)
	}
	switch {
	case s.Occurrence < 0 || s.Occurrence > len(matches):
		return draft.Match{}, fault.New(fault.TextNotFound, "occurrence must be from 1 to %d", len(matches))
	case s.Occurrence == 0 && len(matches) > 1:
		return draft.Match{}, draft.Ambiguous(s.Quote, matches, "quote more of it, or give occurrence")
	}
	return matches[max(s.Occurrence-1, 0)], nil
}

// opening finds where a new thread goes, on the version that the caller read.
func (c *call) opening(p AddComment) (at comment.Opening, err error) {
	var page *doc.Node
	if page, at.Version, err = c.comments.PageAt(c.ctx, c.caller, c.shared.DocumentID, p.BaseVersion); err != nil {
		return at, err
	}
	if err := c.checkBase(); err != nil {
		return at, err
	}
	e := &editing{Draft: draft.New(page, nil), call: c}
	if p.Spot, err = p.withID(e); err != nil {
		return at, err
	}
	switch {
	case p.From != 0 || p.To != 0:
		if p.BaseVersion == 0 || p.Spot != (Spot{}) {
			return at, fault.New(fault.InvalidRequest, "from and to need base_version, and take the place of block_id and quote")
		}
	case p.Quote != "":
		match, err := p.find(e)
		if err != nil {
			return at, err
		}
		p.From, p.To = match.Pos(), match.Pos()+doc.TextSize(p.Quote)
	case p.BlockID != "":
		at.Anchor, at.Quote, err = anchor.NewSheet(page).OnBlock(p.BlockID)
		return at, err
	default:
		return at, nil
	}
	at.Anchor, at.Quote, err = anchor.NewSheet(page).OnWords(p.From, p.To)
	return at, err
}
