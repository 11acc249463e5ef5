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
	Shadow  *Shadow
	Page    workspace.Page
	Version int
	Items   []Item // in the order of the page
	Whole   []*Change
	// Trailing counts the unchanged blocks after the last item.
	Trailing int
}

// Item is one change as accepting it now would turn out.
type Item struct {
	*Change
	Conflict string   // why it cannot simply be accepted
	EditedBy []string // who has edited the block since the agent read it, if it conflicts
	// Original is what the agent read and Now what the page has. Result is what
	// accepting gives or, in a conflict, what the agent proposed. Any may be nil.
	Original, Now, Result *doc.Node

	Pos, End int // of the block on the page, with its children
	Lands    int // where an inserted or moved block would stand

	Skipped int       // unchanged blocks since the item before
	Section string    // the heading above it
	From    string    // the heading above where its block stands now
	Header  *doc.Node // for a row, its table's first
}

// Place is where on the page the item is shown.
func (it Item) Place() int {
	if it.Now == nil || it.Kind == diff.Move {
		return it.Lands
	}
	return it.Pos
}

// Context says where the item is, and for a move where it comes from.
func (it Item) Context() string {
	if it.Kind == diff.Move && it.From != it.Section {
		return cmp.Or(it.From, "Top of the page") + " → " + cmp.Or(it.Section, "Top of the page")
	}
	return it.Section
}

// Preview shows a shadow on one page.
func (s *Service) Preview(ctx context.Context, caller workspace.Caller, shadowID, pageID string) (preview *Preview, err error) {
	err = retrying(func() error {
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
	err = retrying(func() error {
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
	preview := &Preview{Shadow: shadow, Whole: filter(changes, isPageChange)}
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
	slices.SortStableFunc(preview.Items, func(a, b Item) int { return cmp.Compare(a.Place(), b.Place()) })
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
		it := Item{Change: c, Now: shown(now, c)}
		it.Original, it.Result = pair.Sides(c.inPair())
		if b := now.Find(c.BlockID); b != nil {
			it.Pos, it.End = b.Pos, b.Pos+b.Node().Size()
		}
		if b := merged.Find(c.BlockID); b != nil && conflicts[c] == "" && !isDelete(c) {
			if it.Lands = landing.of(b); c.Kind == diff.Update {
				it.Result = b.Own()
			}
		} else if it.Lands = it.Pos; it.Now == nil {
			it.Lands = landing.of(cmp.Or(pair.After.Find(c.BlockID), pair.Before.Find(c.BlockID)))
		}
		if b := cmp.Or(merged.Find(c.BlockID), pair.After.Find(c.BlockID)); b != nil && b.Type() == doc.TableRow && b.Prev != nil {
			it.Header = b.Parent.First.Node()
		}
		items[i] = it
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

// situate finds each item's section, and counts the blocks between items.
func (p *Preview) situate(page *doc.Outline) {
	next, skipped, section, coveredTo := 0, 0, "", 0
	moves := map[string]*Item{}
	for i, it := range p.Items {
		if it.Kind == diff.Move {
			moves[it.BlockID] = &p.Items[i]
		}
	}
	reach := func(pos int) {
		for ; next < len(p.Items) && p.Items[next].Place() <= pos; next++ {
			it := &p.Items[next]
			it.Skipped, it.Section, skipped = skipped, section, 0
			if it.Kind == diff.Delete {
				coveredTo = max(coveredTo, it.End)
			} else if it.Kind == diff.Update && it.Now != nil {
				coveredTo = max(coveredTo, it.Pos+1)
			}
		}
	}
	for b := range page.Root.Descendants() {
		if reach(b.Pos); b.Pos >= coveredTo && b.Type() != doc.Table && moves[b.ID] == nil {
			skipped++
		}
		if it := moves[b.ID]; it != nil {
			it.From = section
		}
		if b.Type() == doc.Heading {
			section = b.Text()
		}
	}
	reach(doc.MaxSize)
	p.Trailing = skipped
}
