package review

import (
	"cmp"
	"context"
	"slices"

	"stet/domain/diff"
	"stet/domain/doc"
	"stet/domain/live"
	"stet/domain/workspace"
)

// Preview is a shadow's undecided changes to one page, set against the page as it is now.
type Preview struct {
	Shadow *Shadow
	Page   workspace.Page
	Whole  []*Change
	Comparison
}

// Preview shows a shadow on one page.
func (s *Service) Preview(ctx context.Context, caller workspace.Caller, shadowID, pageID string) (preview *Preview, err error) {
	err = s.db.Retry(ctx, func() error {
		shadow, err := s.readShadow(ctx, caller, shadowID, &pageID)
		if err == nil {
			preview, err = s.preview(ctx, caller, shadow, pageID, shadow.Undecided())
		}
		return err
	})
	return preview, err
}

// Previews shows all of a shadow, page by page.
func (s *Service) Previews(ctx context.Context, caller workspace.Caller, shadowID string) (shadow *Shadow, previews []*Preview, err error) {
	err = s.db.Retry(ctx, func() error {
		if shadow, err = s.Shadow(ctx, caller, shadowID); err != nil {
			return err
		}
		previews = nil
		for _, changes := range byPage(shadow.Undecided()) {
			preview, err := s.preview(ctx, caller, shadow, changes[0].PageID, changes)
			if err != nil {
				return err
			}
			previews = append(previews, preview)
		}
		return nil
	})
	return shadow, previews, err
}

func (s *Service) preview(ctx context.Context, caller workspace.Caller, shadow *Shadow, pageID string, changes []*Change) (*Preview, error) {
	preview := &Preview{Shadow: shadow, Whole: filter(changes, isPageChange), Comparison: Comparison{PageID: pageID}}
	if len(changes) > 0 && len(existingPages(changes[:1])) == 0 {
		preview.Page = workspace.Page{ID: pageID, Title: changes[0].Page.Title}
		_, err := s.NewContent(ctx, changes[0])
		return preview, err
	}
	var head *live.State
	var err error
	if preview.Page, err = s.workspace.PageEvenTrashed(ctx, caller, pageID); err == nil {
		head, err = s.live.Head(ctx, pageID)
	}
	if err != nil {
		return nil, err
	}
	preview.Version = head.Version
	if changes = filter(changes, isBlockChange); len(changes) == 0 {
		return preview, nil
	}
	now := doc.NewOutline(head.Page)
	if preview.Items, err = s.items(ctx, shadow, now, changes); err != nil {
		return nil, err
	}
	preview.situate(now)
	return preview, s.nameEditors(ctx, preview, now)
}

func (s *Service) items(ctx context.Context, shadow *Shadow, now *doc.Outline, changes []*Change) ([]Item, error) {
	merged := doc.NewOutline(now.Page())
	isDelete := func(c *Change) bool { return c.Kind == diff.Delete }
	conflicts, err := s.merge(ctx, shadow, merged, filter(changes, func(c *Change) bool { return !isDelete(c) }))
	if err != nil {
		return nil, err
	}
	landing := newLanding(now, changes)
	items := make([]Item, len(changes))
	for i, c := range changes {
		pair, err := s.pairOf(ctx, shadow, c)
		if err != nil {
			return nil, err
		}
		outcome := merged
		if conflicts[c] != "" {
			outcome = pair.After
		}
		items[i] = landing.item(c, pair, outcome)
	}
	removals, err := s.merge(ctx, shadow, merged, filter(changes, isDelete))
	for i, c := range changes {
		items[i].Conflict = conflictReasons[cmp.Or(conflicts[c], removals[c])]
	}
	return items, err
}

// nameEditors says who is behind each conflict.
func (s *Service) nameEditors(ctx context.Context, preview *Preview, now *doc.Outline) error {
	for _, p := range preview.Shadow.proposals {
		var writers map[string][]string
		for i, it := range preview.Items {
			if it.Conflict == "" || it.proposalID != p.id {
				continue
			}
			if writers == nil {
				var err error
				if writers, err = s.live.WritersSince(ctx, p.pageID, p.baseVersion); err != nil {
					return err
				}
			}
			names := slices.Clone(writers[it.BlockID])
			if b := now.Find(it.BlockID); b != nil && it.Kind == diff.Delete {
				for inner := range b.Descendants() {
					names = append(names, writers[inner.ID]...)
				}
			}
			preview.Items[i].EditedBy = slices.Compact(slices.Sorted(slices.Values(names)))
		}
	}
	return nil
}
