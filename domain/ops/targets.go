package ops

import (
	"slices"

	"stet/domain/doc"
	"stet/domain/draft"
	"stet/domain/fault"
)

// editing is a call with the draft that its operation changes.
type editing struct {
	*draft.Draft
	call   *call
	limits limits
	base   *doc.Node // what the draft began as
	now    *doc.Node // what it will be merged into

	skipConflicts bool
	isWholeText   bool // it says how the page should read, not what to add
}

// Target names one block.
type Target struct {
	BlockID   string `json:"block_id,omitempty" jsonschema:"The id of the block."`
	MatchText string `json:"match_text,omitempty" jsonschema:"In place of block_id: exact text that only one block has."`
}

// Place says where a block goes. With nothing set, that is the end of the page.
type Place struct {
	AfterBlockID  string `json:"after_block_id,omitempty" jsonschema:"Put it after this block."`
	BeforeBlockID string `json:"before_block_id,omitempty" jsonschema:"Put it before this block."`
	AfterText     string `json:"after_text,omitempty" jsonschema:"In place of after_block_id: exact text that only one block has."`
	BeforeText    string `json:"before_text,omitempty" jsonschema:"In place of before_block_id: exact text that only one block has."`
	ParentBlockID string `json:"parent_block_id,omitempty" jsonschema:"Put it last inside this list item, quote, callout or table."`
}

func (e *editing) find(target Target) (*doc.Block, error) {
	if (target.BlockID == "") == (target.MatchText == "") {
		return nil, fault.New(fault.InvalidRequest, "give either block_id or match_text")
	}
	if target.BlockID != "" {
		return e.byID(target.BlockID)
	}
	matches, err := e.search(draft.Search{Text: target.MatchText})
	if err != nil {
		return nil, err
	}
	return oneBlock(target.MatchText, matches, "give block_id, or text that only one block has")
}

func (e *editing) byID(id string) (*doc.Block, error) {
	b := e.Find(id)
	if b == nil {
		return nil, fault.New(fault.BlockNotFound, "the page has no block %.40q; query lists its blocks", id)
	}
	return b, e.limits.checkTarget(b)
}

// search returns the matches that are in scope, and refuses if there is none.
func (e *editing) search(search draft.Search) ([]draft.Match, error) {
	all := e.FindAll(search)
	if len(all) == 0 {
		return nil, e.NotFound(search.Text)
	}
	var allowed []draft.Match
	for _, m := range all {
		if e.limits.allows(m.Block) {
			allowed = append(allowed, m)
		}
	}
	if len(allowed) == 0 {
		return nil, e.limits.checkTarget(all[0].Block)
	}
	return allowed, nil
}

func oneBlock(text string, matches []draft.Match, advice string) (*doc.Block, error) {
	if matches[0].Block != matches[len(matches)-1].Block {
		return nil, draft.Ambiguous(text, matches, fault.Words(advice))
	}
	return matches[0].Block, nil
}

func (e *editing) place(p Place) (doc.Place, error) {
	type option struct {
		anchor Target
		side   func(*doc.Block) doc.Place
	}
	given := slices.DeleteFunc([]option{
		{Target{p.AfterBlockID, p.AfterText}, (*doc.Block).Behind},
		{Target{p.BeforeBlockID, p.BeforeText}, (*doc.Block).Before},
		{Target{BlockID: p.ParentBlockID}, (*doc.Block).End},
	}, func(o option) bool { return o.anchor == Target{} })
	switch {
	case len(given) > 1:
		return doc.Place{}, fault.New(fault.InvalidRequest, "give only one of after_block_id, before_block_id and parent_block_id")
	case len(given) == 0 && e.limits.scope != nil:
		return doc.Place{}, fault.New(fault.OutOfScope, "the end of the page is outside this run's scope; name an allowed block in after_block_id")
	case len(given) == 0:
		return e.Root.End(), nil
	}
	anchor, err := e.find(given[0].anchor)
	if err != nil {
		return doc.Place{}, err
	}
	return given[0].side(anchor), nil
}
