package workspace

import (
	"context"
	"fmt"
	"slices"

	"stet/domain/fault"
)

// A branch first shows firstStretch pages, grows by nextStretch, and keeps keptStretch of those it had.
const firstStretch, nextStretch, keptStretch = 50, 100, 200

// Stretch names some neighbouring siblings: a count before a position, and a count from it on.
// Reading one costs the same however many siblings there are.
type Stretch struct {
	ParentID      string
	At            int64
	Before, After int
}

// IsFirst reports whether it is the stretch that a branch opens with.
func (s Stretch) IsFirst() bool { return s == Stretch{ParentID: s.ParentID, After: firstStretch} }

// String is the form that ParseStretch reads.
func (s Stretch) String() string {
	return fmt.Sprintf("%d.%d.%d.%s", s.At, s.Before, s.After, s.ParentID)
}

// ParseStretch reads what String wrote.
func ParseStretch(text string) (s Stretch, err error) {
	read, _ := fmt.Sscanf(text, "%d.%d.%d.%s", &s.At, &s.Before, &s.After, &s.ParentID) // the top has no parent's id
	if read < 3 || min(s.Before, s.After) < 0 || max(s.Before, s.After) > keptStretch+nextStretch {
		return s, fault.New(fault.InvalidRequest, "%.40q names no part of the tree; reload the page", text)
	}
	return s, nil
}

// Siblings is a stretch of the pages under one parent.
type Siblings struct {
	Stretch
	Branches       []Branch
	Earlier, Later *Stretch // that show more at either end; nil if there is no more
}

// Branch is a page with the pages under it, if it is unfolded.
type Branch struct {
	Page
	Under *Siblings
}

// Unfolding says what of the tree to show.
type Unfolding struct {
	Open      map[string]bool
	Stretches map[string]Stretch // by parent
	Reveal    []Page             // each is shown, whatever the stretch of its parent
}

// Tree returns pages under a parent, or at the top, and those under each that is open.
func (s *Service) Tree(ctx context.Context, caller Caller, parentID string, u Unfolding) (*Siblings, error) {
	stretch, chosen := u.Stretches[parentID]
	if !chosen {
		stretch = Stretch{ParentID: parentID, After: firstStretch}
	}
	siblings, err := s.siblings(ctx, caller, stretch)
	for _, page := range u.Reveal {
		if err == nil && page.ParentID == parentID && !slices.ContainsFunc(siblings.Branches, func(b Branch) bool { return b.ID == page.ID }) {
			siblings, err = s.siblings(ctx, caller, Stretch{parentID, page.Position, firstStretch / 2, firstStretch / 2})
		}
	}
	if err != nil {
		return nil, err
	}
	for i, b := range siblings.Branches {
		if b.HasChildren && u.Open[b.ID] {
			if siblings.Branches[i].Under, err = s.Tree(ctx, caller, b.ID, u); err != nil {
				return nil, err
			}
		}
	}
	return siblings, nil
}

func (s *Service) siblings(ctx context.Context, caller Caller, stretch Stretch) (*Siblings, error) {
	// A bare LIMIT ? has SQLite plan the query anew each time, which takes longer than running it.
	const under = `AND parent_id = ? AND trashed_with = '' `
	after, err := selectPages(ctx, s.db, caller, under+`AND position >= ? ORDER BY position, id LIMIT ? + 0`, stretch.ParentID, stretch.At, stretch.After+1)
	var before []Page
	if err == nil && stretch.At > 0 {
		before, err = selectPages(ctx, s.db, caller, under+`AND position < ? ORDER BY position DESC, id DESC LIMIT ? + 0`,
			stretch.ParentID, stretch.At, stretch.Before+1)
	}
	hasEarlier, hasLater := len(before) > stretch.Before, len(after) > stretch.After
	before, after = before[:min(len(before), stretch.Before)], after[:min(len(after), stretch.After)]
	slices.Reverse(before)
	pages := slices.Concat(before, after)
	siblings := &Siblings{Stretch: stretch, Branches: make([]Branch, len(pages))}
	for i, page := range pages {
		siblings.Branches[i].Page = page
	}
	if len(pages) == 0 {
		return siblings, err
	}
	kept := min(len(pages), keptStretch)
	if hasEarlier {
		siblings.Earlier = &Stretch{stretch.ParentID, pages[0].Position, nextStretch, kept}
	}
	switch {
	case hasLater && !hasEarlier && kept == len(pages):
		siblings.Later = &Stretch{ParentID: stretch.ParentID, After: kept + nextStretch}
	case hasLater:
		siblings.Later = &Stretch{stretch.ParentID, pages[len(pages)-1].Position + 1, kept, nextStretch}
	}
	return siblings, err
}

// Parents lists the first pages directly under one that have pages under them in turn.
func (s *Service) Parents(ctx context.Context, caller Caller, parentID string) ([]Page, error) {
	pages, err := selectPages(ctx, s.db, caller, `AND parent_id = ? AND trashed_with = ''
		AND EXISTS (SELECT 1 FROM pages below WHERE below.workspace_id = pages.workspace_id AND below.parent_id = pages.id)
		ORDER BY position, id LIMIT ?`, parentID, DefaultListing)
	return slices.DeleteFunc(pages, func(p Page) bool { return !p.HasChildren }), err
}
