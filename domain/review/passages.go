package review

import (
	"context"
	"slices"
	"strings"

	"stet/domain/doc"
	"stet/domain/live"
	"stet/domain/workspace"
)

// Passage is neighbouring blocks that were last written in one go.
type Passage struct {
	By     live.Entry
	Blocks []*doc.Node
}

// Passages says who last wrote each block of a page.
func (s *Service) Passages(ctx context.Context, caller workspace.Caller, pageID string) ([]Passage, error) {
	if _, err := s.workspace.Page(ctx, caller, pageID); err != nil {
		return nil, err
	}
	head, err := s.live.Head(ctx, pageID)
	if err != nil {
		return nil, err
	}
	page, writers := doc.NewOutline(head.Page), map[string]live.Entry{}
	var earliest live.Entry
	err = s.live.LastWrites(ctx, pageID, head.Version, func(entry live.Entry) bool {
		for id := range strings.FieldsSeq(entry.Blocks) {
			if _, known := writers[id]; !known && page.Find(id) != nil {
				writers[id] = entry
			}
		}
		earliest = entry
		return len(writers) < page.Len()
	})
	var passages []Passage
	var blocks [][]*doc.Block
	for b := range page.Root.Descendants() {
		by, known := writers[b.ID]
		if !known {
			by = earliest
		}
		if last := len(passages) - 1; last < 0 || !sameHand(passages[last].By, by) {
			passages, blocks = append(passages, Passage{By: by}), append(blocks, nil)
		}
		blocks[len(blocks)-1] = append(blocks[len(blocks)-1], b)
	}
	for i := range passages {
		passages[i].Blocks, _ = doc.Nest(blocks[i])
	}
	return slices.DeleteFunc(passages, func(p Passage) bool { return len(p.Blocks) == 0 }), err
}

func sameHand(a, b live.Entry) bool {
	return a.MemberName == b.MemberName && a.RunID == b.RunID && max(a.At, b.At) <= min(a.At, b.At).Add(sittingLength)
}
