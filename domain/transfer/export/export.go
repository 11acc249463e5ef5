// Package export owns taking pages out: as Markdown, HTML or snapshots, with their attachments, in a zip
// that is written as it is sent. It holds one page in memory at a time.
//
// It may import the pure packages, store, workspace, live, comment, snapshot, public, layout, links and pagefile.
package export

import (
	"cmp"
	"context"
	"io"
	"slices"

	"stet/domain/comment"
	"stet/domain/doc"
	"stet/domain/fault"
	"stet/domain/live"
	"stet/domain/transfer/layout"
	"stet/domain/transfer/links"
	"stet/domain/workspace"
)

// Service exports what its callers may read.
type Service struct {
	Workspace *workspace.Service
	Live      *live.Service
	Comments  *comment.Service
	BaseURL   string
	// Draw writes a whole HTML document.
	Draw func(context.Context, io.Writer, Sheet) error
}

// Request says what to export.
type Request struct {
	Format   layout.Format // by default Markdown
	PageID   string        // empty for the workspace
	Children bool          // of that page, and theirs
	MayBare  bool          // a page that needs no other file may come without a zip
}

// Export is one that is ready to be written.
type Export struct {
	Name string // of the file to save it as

	*Service
	caller   workspace.Caller
	format   layout.Format
	title    string
	pages    map[string]workspace.Page
	paths    map[string]string
	order    []string
	children map[string][]string
	bare     *live.State // the one page, if there is no zip

	out      sink
	attached map[string]bool // by path, whether the file could be read
	places   map[string]places
}

// Open finds the pages. Whatever can be refused is refused here, before a byte is written.
func (s *Service) Open(ctx context.Context, caller workspace.Caller, r Request) (*Export, error) {
	e := &Export{
		Service: s, caller: caller, format: cmp.Or(r.Format, layout.Markdown), title: caller.Workspace.Name,
		pages: map[string]workspace.Page{}, children: map[string][]string{}, attached: map[string]bool{}, places: map[string]places{},
	}
	err := e.plan(ctx, r)
	s.Workspace.AuditLater(caller, workspace.Deed{Operation: "export", PageID: r.PageID, Outcome: "done"}, err)
	return e, err
}

func (e *Export) plan(ctx context.Context, r Request) error {
	extension := layout.Extensions[e.format]
	if extension == "" {
		return fault.New(fault.InvalidRequest, "the format must be markdown, html or snapshot")
	}
	pages, err := e.list(ctx, r)
	if err != nil {
		return err
	}
	placed := make([]layout.Page, len(pages))
	for i, page := range pages {
		e.pages[page.ID], placed[i] = page, layout.Page{ID: page.ID, ParentID: page.ParentID, Title: page.Title}
		e.children[page.ParentID] = append(e.children[page.ParentID], page.ID)
	}
	e.paths, e.order = layout.Paths(placed, extension, layout.ManifestName, contentsName)
	if e.Name = layout.Name(e.title) + ".zip"; !r.MayBare || r.PageID == "" || len(pages) > 1 || e.format == layout.Snapshot {
		return nil
	}
	head, err := e.Live.Peek(ctx, r.PageID)
	if err == nil && !e.needsFiles(head.Page) {
		e.bare, e.Name = head, e.paths[r.PageID]
	}
	return err
}

func (e *Export) list(ctx context.Context, r Request) ([]workspace.Page, error) {
	if r.PageID == "" {
		return e.Workspace.Pages(ctx, e.caller)
	}
	top, err := e.Workspace.Page(ctx, e.caller, r.PageID)
	top.ParentID, e.title = "", top.Name()
	pages := []workspace.Page{top}
	for i := 0; r.Children && err == nil && i < len(pages); i++ {
		if pages[i].HasChildren {
			var children []workspace.Page
			children, err = e.Workspace.Children(ctx, e.caller, pages[i].ID)
			pages = append(pages, children...)
		}
	}
	return pages, err
}

// needsFiles reports attachments that would stand beside the page. HTML holds its pictures itself.
func (e *Export) needsFiles(page *doc.Node) (needs bool) {
	links.Map(page, func(n *doc.Node) *doc.Node {
		links.Readdress(n, func(address string) string {
			inlined := e.format == layout.HTML && n.Str("src") == address
			needs = needs || !inlined && layout.TargetOf(address, e.BaseURL).FileID != ""
			return address
		})
		return n
	})
	return needs
}

// Write writes the export. A page that the caller can no longer read by the time of its turn is left out.
func (e *Export) Write(ctx context.Context, w io.Writer) error {
	if e.bare != nil {
		e.out = bareSink{w}
		return e.writePage(ctx, e.pages[e.order[0]], e.bare)
	}
	archive := newZipSink(w)
	e.out = archive
	for _, id := range e.order {
		_, err := e.Workspace.Page(ctx, e.caller, id)
		if fault.Is(err, fault.NotFound) {
			delete(e.paths, id)
			continue
		}
		var head *live.State
		if err == nil {
			head, err = e.Live.Peek(ctx, id)
		}
		if err == nil {
			err = e.writePage(ctx, e.pages[id], head)
		}
		if err != nil {
			return err
		}
	}
	e.order = slices.DeleteFunc(e.order, func(id string) bool { return e.paths[id] == "" })
	if err := e.writeContents(ctx); err != nil {
		return err
	}
	return archive.Close()
}
