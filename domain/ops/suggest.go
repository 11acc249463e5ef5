package ops

import (
	"context"
	"slices"

	"stet/domain/anchor"
	"stet/domain/doc"
	"stet/domain/draft"
	"stet/domain/fault"
	"stet/domain/review"
	"stet/domain/workspace"
)

// Suggestion holds the parameters of suggest_edit.
type Suggestion struct {
	Spot    `json:",embed"`
	Content string `json:"content" jsonschema:"Plain text in place of the quote or, without one, Markdown in place of the block. Empty deletes."`
	Body    string `json:"body,omitempty" jsonschema:"Why, as the first comment of its thread."`
}

var suggestEdit = func() *Operation {
	op := edits("suggest_edit", "Suggest other words or another block, with a thread to discuss it. It waits for review whoever calls, and commenters may.", suggest)
	op.forCommenters = true
	return op
}()

func suggest(e *editing, p Suggestion) (err error) {
	c, before := e.call, e.Page()
	if p.Spot, err = p.withID(e); err != nil {
		return err
	}
	if err := p.apply(e); err != nil {
		return err
	}
	if e.Page().Equal(before) {
		return fault.New(fault.InvalidRequest, "the suggestion changes nothing; write what should stand there instead")
	}
	opening, err := c.opening(AddComment{Spot: p.Spot, BaseVersion: c.shared.BaseVersion})
	if err == nil {
		c.thread, err = c.comments.Begin(c.ctx, c.caller, c.shared.DocumentID, opening, p.Body, c.stage.Shadow.Run.ID)
	}
	return err
}

func (p Suggestion) apply(e *editing) error {
	if p.Quote != "" {
		match, err := p.find(e)
		if err != nil {
			return err
		}
		return e.Replace([]draft.Match{match}, p.Quote, p.Content)
	}
	if p.BlockID == "" {
		return fault.New(fault.InvalidRequest, "give block_id, quote or both")
	}
	b, err := e.byID(p.BlockID)
	if err != nil {
		return err
	}
	if p.Content != "" {
		return e.Rewrite(b, p.Content)
	}
	e.Remove(b)
	return nil
}

// Selected is what an editor has selected, as a comment or a suggestion would take it.
type Selected struct {
	Comment AddComment
	Quote   string
	// Suggestion starts out with the text as it is. It is nil if the selection spans blocks.
	Suggestion *Suggestion
}

// Select reads an editor's selection: a block, or two positions, of a version.
func (e *Executor) Select(ctx context.Context, caller workspace.Caller, pageID string, selection AddComment) (Selected, error) {
	c := &call{Executor: e, ctx: ctx, caller: caller}
	c.shared.DocumentID = pageID
	at, err := c.opening(selection)
	if err != nil {
		return Selected{}, err
	}
	page, err := e.live.At(ctx, pageID, at.Version)
	if err != nil {
		return Selected{}, err
	}
	selection.BaseVersion = at.Version
	selected, sheet := Selected{Comment: selection, Quote: at.Quote}, anchor.NewSheet(page)
	place := sheet.Locate(&at.Anchor)
	b := doc.NewOutline(page).Find(place.BlockID)
	if b == nil || !place.IsBlock && len(sheet.BlockIDs(place)) > 1 {
		return selected, nil
	}
	s := &Suggestion{Spot: Spot{BlockID: b.ID}, Content: at.Quote}
	index := slices.IndexFunc(draft.Search{Text: at.Quote}.In(b), func(m draft.Match) bool { return m.Pos() == place.From })
	if selected.Suggestion = s; !place.IsBlock && index >= 0 {
		s.Quote, s.Occurrence = at.Quote, index+1
	} else {
		s.Content = ownMarkdown(b)
	}
	return selected, nil
}

func ownMarkdown(b *doc.Block) string {
	if b.Type() == doc.Table {
		return review.Markdown(b.Node())
	}
	return review.Markdown(b.Own())
}
