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
	known   map[string]*Page                 // nil for one that the link does not show
	written map[string]map[string]store.Time // by page, as linksWritten gives it
}

// Visit opens a public link.
func (s *Service) Visit(ctx context.Context, key string) (*Visit, error) {
	share, err := store.One(ctx, s.db, errNoShare, shareColumns, selectShares+` key = ?`, key)
	if err != nil {
		return nil, err
	}
	return &Visit{
		Share: share, Workspace: share.workspace, service: s, visitor: Caller{Workspace: share.workspace},
		known: map[string]*Page{}, written: map[string]map[string]store.Time{},
	}, nil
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

// Follow is Service.Follow for one target, among the pages that the link shows.
func (v *Visit) Follow(ctx context.Context, fromID, target string) (_ Destination, err error) {
	if v.written[fromID] == nil {
		if v.written[fromID], err = v.service.linksWritten(ctx, v.visitor, fromID); err != nil {
			return Destination{}, err
		}
	}
	leads, err := v.service.leads(ctx, v.visitor, fromID, []string{target}, v.written[fromID])
	if err != nil {
		return Destination{}, err
	}
	for _, l := range leads[target] {
		if page, err := v.Page(ctx, l.pageID); fault.From(err) == nil {
			return l.to(page), err
		}
	}
	return Destination{}, errNoShare
}

// OpenAttachment returns a file that was added or copied to a page that Page returned.
func (v *Visit) OpenAttachment(ctx context.Context, page Page, id string) (Attachment, io.ReadSeekCloser, error) {
	return v.service.openAttachment(ctx, id,
		` (page_id = ? OR EXISTS (SELECT 1 FROM attachment_uses uses WHERE attachment_id = attachments.id AND lent = 1 AND uses.page_id = ?))`, page.ID, page.ID)
}
