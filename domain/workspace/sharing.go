package workspace

import (
	"context"
	"slices"

	"stet/domain/store"
)

// Sharing is who can see a page, and why.
type Sharing struct {
	Page Page
	// Under is the nearest restricted page above it, if there is one.
	Under *Page
	// Named are the groups and members that its own restriction lets in, and Others those that it could.
	Named, Others []Grantee
	Readers       []Member
	Shares        []Share
}

// Grantee is a group or a member.
type Grantee struct {
	ID, Name string
	Email    string // empty for a group
	Size     int    // of a group
	// KeptOut says that a restriction above hides the page from a member who is named all the same.
	KeptOut bool
	// Needed says that this is the caller's only way in, which they cannot take from themselves.
	Needed bool
}

// Sharing returns who can see a page.
func (s *Service) Sharing(ctx context.Context, caller Caller, pageID string) (sharing Sharing, err error) {
	if sharing.Page, err = s.Page(ctx, caller, pageID); err != nil {
		return sharing, err
	}
	if sharing.Shares, err = s.SharesOf(ctx, sharing.Page); err != nil || sharing.Page.Restriction == Unrestricted {
		return sharing, err
	}
	above, err := s.Ancestors(ctx, caller, sharing.Page)
	if err != nil {
		return sharing, err
	}
	if at := slices.IndexFunc(above, func(p Page) bool { return p.Restriction == RestrictedHere }); at >= 0 {
		sharing.Under = &above[at]
	}
	if sharing.Readers, err = s.Readers(ctx, caller, sharing.Page); err != nil || sharing.Page.Restriction == RestrictedAbove {
		return sharing, err
	}
	return sharing, s.sortGrantees(ctx, caller, &sharing)
}

func (s *Service) sortGrantees(ctx context.Context, caller Caller, sharing *Sharing) error {
	named, err := grantsOf(ctx, s.db, sharing.Page.ID)
	if err != nil {
		return err
	}
	groups, err := s.Groups(ctx, caller)
	if err != nil {
		return err
	}
	members, err := s.Members(ctx, caller)
	place := func(g Grantee) {
		if slices.Contains(named, g.ID) {
			sharing.Named = append(sharing.Named, g)
		} else {
			sharing.Others = append(sharing.Others, g)
		}
	}
	throughGroup := false
	for _, g := range groups {
		place(Grantee{ID: g.ID, Name: g.Name, Size: len(g.Members)})
		throughGroup = throughGroup || slices.Contains(named, g.ID) && slices.ContainsFunc(g.Members, func(m Member) bool { return m.ID == caller.Member.ID })
	}
	reads := map[string]bool{}
	for _, m := range sharing.Readers {
		reads[m.ID] = true
	}
	for _, m := range members {
		place(Grantee{ID: m.ID, Name: m.Name, Email: m.Email, KeptOut: !reads[m.ID], Needed: m.ID == caller.Member.ID && !throughGroup})
	}
	return err
}

func grantsOf(ctx context.Context, q store.Querier, pageID string) ([]string, error) {
	return store.All(ctx, q, store.Column[string], `SELECT grantee_id FROM grants WHERE page_id = ?`, pageID)
}
