package workspace

import (
	"context"
	"io"

	"stet/domain/fault"
	"stet/domain/store"
)

// Visit is one request's look through a public link. The visitor passes the same
// gate as members do, as someone whom no restriction lets in.
type Visit struct {
	Share     Share
	Workspace Workspace

	service *Service
	visitor Caller
	known   map[string]*Page // nil for one that the link does not show
	byTitle map[string]string
}

// Visit opens a public link.
func (s *Service) Visit(ctx context.Context, key string) (*Visit, error) {
	share, err := store.One(ctx, s.db, errNoShare, shareColumns, selectShares+` key = ?`, key)
	if err != nil {
		return nil, err
	}
	return &Visit{Share: share, Workspace: share.workspace, service: s, visitor: Caller{Workspace: share.workspace}, known: map[string]*Page{}}, nil
}

// Page returns a page that the link shows. Every other id is refused as an unknown link is.
func (v *Visit) Page(ctx context.Context, id string) (Page, error) {
	page, known := v.known[id]
	if !known {
		found, err := v.find(ctx, id)
		if err == nil {
			page = &found
		} else if fault.From(err) == nil {
			return Page{}, err
		}
		v.known[id] = page
	}
	if page == nil {
		return Page{}, errNoShare
	}
	return *page, nil
}

func (v *Visit) find(ctx context.Context, id string) (Page, error) {
	isRoot := id == v.Share.PageID
	if id == "" || !isRoot && !v.Share.WithChildren {
		return Page{}, errNoShare
	}
	page, err := v.service.Page(ctx, v.visitor, id)
	if err != nil || isRoot {
		page.ParentID, page.HasChildren = "", page.HasChildren && v.Share.WithChildren
		return page, err
	}
	_, err = v.Page(ctx, page.ParentID)
	return page, err
}

// Children lists the pages under one that Page returned.
func (v *Visit) Children(ctx context.Context, page Page) ([]Page, error) {
	if !page.HasChildren {
		return nil, nil
	}
	return v.service.Children(ctx, v.visitor, page.ID)
}

// PageCalled is Page for a title, which may follow a path. Of two pages with one title it finds the older.
func (v *Visit) PageCalled(ctx context.Context, name string) (Page, error) {
	if v.byTitle == nil {
		v.byTitle = map[string]string{folded(v.Share.Title): v.Share.PageID}
		if err := v.readTitles(ctx); err != nil {
			return Page{}, err
		}
	}
	for _, title := range titlesIn(name) {
		if id, found := v.byTitle[folded(title)]; found {
			return v.Page(ctx, id)
		}
	}
	return Page{}, errNoShare
}

func (v *Visit) readTitles(ctx context.Context) error {
	if !v.Share.WithChildren {
		return nil
	}
	pages, err := selectPages(ctx, v.service.db, v.visitor,
		`AND trashed_with = '' AND id IN (`+withSubtree+`SELECT id FROM subtree) ORDER BY created_at DESC, id`, v.Share.PageID, v.Workspace.ID)
	for _, page := range pages {
		v.byTitle[folded(page.Title)] = page.ID
	}
	return err
}

// OpenAttachment returns a file that was added or copied to a page that Page returned.
func (v *Visit) OpenAttachment(ctx context.Context, page Page, id string) (Attachment, io.ReadSeekCloser, error) {
	return v.service.openAttachment(ctx, id,
		` (page_id = ? OR EXISTS (SELECT 1 FROM attachment_uses uses WHERE attachment_id = attachments.id AND uses.page_id = ?))`, page.ID, page.ID)
}
