package review

import (
	"context"

	"stet/domain/diff"
	"stet/domain/doc"
	"stet/domain/store"
	"stet/domain/workspace"
)

// Version returns a page as it was.
func (s *Service) Version(ctx context.Context, caller workspace.Caller, pageID string, version int) (*doc.Node, error) {
	if _, err := s.workspace.PageEvenTrashed(ctx, caller, pageID); err != nil {
		return nil, err
	}
	page, err := s.live.At(ctx, pageID, version)
	if err != nil {
		return nil, err
	}
	return withDistinctIDs(page)
}

// withDistinctIDs readies for comparing a page that was caught between a step and its repair.
func withDistinctIDs(page *doc.Node) (*doc.Node, error) {
	return diff.RepairIDs(page, store.NewID).Apply(page)
}

// Compare sets what differs between two versions against the first. Version 0 is the empty page.
func (s *Service) Compare(ctx context.Context, caller workspace.Caller, pageID string, from, to int) (Comparison, error) {
	after, err := s.Version(ctx, caller, pageID, to)
	before := emptyPage()
	if err == nil && from != 0 {
		before, err = s.Version(ctx, caller, pageID, from)
	}
	if err != nil {
		return Comparison{}, err
	}
	return NewComparison(pageID, from, diff.Compare(before, after)), nil
}

func emptyPage() *doc.Node { return doc.New(doc.Doc, nil, doc.New(doc.Paragraph, nil)) }

// Unfold returns the blocks of a stretch.
func (s *Service) Unfold(ctx context.Context, caller workspace.Caller, pageID string, version int, stretch Stretch) ([]*doc.Node, error) {
	page, err := s.Version(ctx, caller, pageID, version)
	if err != nil {
		return nil, err
	}
	var blocks []*doc.Block
	for b := range doc.NewOutline(page).Root.Descendants() {
		if b.Pos >= stretch.From && b.Pos < stretch.To {
			blocks = append(blocks, b)
		}
	}
	nodes, _ := doc.Nest(blocks)
	return nodes, nil
}
