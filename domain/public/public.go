// Package public owns what a public link shows: a page's present content, with
// nothing left in it that leads to, or tells of, a page outside the link.
//
// It may import fault, doc, render, store, workspace and live.
package public

import (
	"cmp"
	"context"
	"io"
	"slices"

	"stet/domain/doc"
	"stet/domain/live"
	"stet/domain/store"
	"stet/domain/workspace"
)

// Service shows shared pages to anyone.
type Service struct {
	workspace *workspace.Service
	live      *live.Service
	addresses Addresses
	colours   colours
}

// Addresses says where the site serves things.
type Addresses struct {
	Host string // a link to it is a link within the site
	Page func(share workspace.Share, pageID string) string
	File func(share workspace.Share, pageID, fileID, name string) string
}

// New makes the service.
func New(workspaces *workspace.Service, pages *live.Service, addresses Addresses) *Service {
	return &Service{workspace: workspaces, live: pages, addresses: addresses}
}

// Page is a shared page with all that is shown around it.
type Page struct {
	workspace.Page
	Share     workspace.Share
	Workspace string
	Edited    store.Time
	Above     []workspace.Page // within the link, the highest first
	Tree      Branch           // unfolded down to the page's children
	Children  []workspace.Page
	Content
}

// Branch is a page with all the pages under it, if it is unfolded.
type Branch struct {
	workspace.Page
	Open     bool
	Children []Branch
}

// Page returns the page of a link, or one under it.
func (s *Service) Page(ctx context.Context, key, pageID string) (*Page, error) {
	visit, page, head, err := s.open(ctx, key, pageID)
	if err != nil {
		return nil, err
	}
	shown := &Page{Page: page, Share: visit.Share, Workspace: visit.Workspace.Name, Edited: head.At}
	if shown.Children, err = visit.Children(ctx, page); err != nil {
		return nil, err
	}
	shown.Tree = unfolded(page, shown.Children, Branch{})
	for page.ParentID != "" {
		if page, err = visit.Page(ctx, page.ParentID); err != nil {
			return nil, err
		}
		children, err := visit.Children(ctx, page)
		if err != nil {
			return nil, err
		}
		shown.Above, shown.Tree = slices.Insert(shown.Above, 0, page), unfolded(page, children, shown.Tree)
	}
	shown.Content, err = s.content(ctx, visit, shown.Page, head.Page)
	return shown, err
}

func unfolded(page workspace.Page, children []workspace.Page, open Branch) Branch {
	branch := Branch{Page: page, Open: len(children) > 0}
	for _, child := range children {
		if child.ID == open.ID {
			branch.Children = append(branch.Children, open)
		} else {
			branch.Children = append(branch.Children, Branch{Page: child})
		}
	}
	return branch
}

// File returns a file that a shared page shows now. One that was taken off the page is history, and so not public.
func (s *Service) File(ctx context.Context, key, pageID, fileID string) (workspace.Attachment, io.ReadSeekCloser, error) {
	visit, page, head, err := s.open(ctx, key, pageID)
	if err != nil {
		return workspace.Attachment{}, nil, err
	}
	if !s.holdsFile(head.Page, fileID) {
		return workspace.Attachment{}, nil, workspace.NoSuchFile(fileID)
	}
	return visit.OpenAttachment(ctx, page, fileID)
}

func (s *Service) holdsFile(n *doc.Node, fileID string) bool {
	address := n.Str("src")
	if link, linked := n.Marks.Find(doc.Link); linked && s.read(link.Str("href")).fileID == fileID {
		return true
	}
	return address != "" && s.read(address).fileID == fileID ||
		slices.ContainsFunc(n.Content, func(child *doc.Node) bool { return s.holdsFile(child, fileID) })
}

func (s *Service) open(ctx context.Context, key, pageID string) (visit *workspace.Visit, page workspace.Page, head *live.State, err error) {
	if visit, err = s.workspace.Visit(ctx, key); err == nil {
		page, err = visit.Page(ctx, cmp.Or(pageID, visit.Share.PageID))
	}
	if err == nil {
		head, err = s.live.Head(ctx, page.ID)
	}
	return visit, page, head, err
}
