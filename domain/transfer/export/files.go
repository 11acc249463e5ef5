package export

import (
	"archive/zip"
	"context"
	"io"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"stet/domain/fault"
	"stet/domain/live"
	"stet/domain/markdown"
	"stet/domain/snapshot"
	"stet/domain/transfer/layout"
	"stet/domain/transfer/links"
	"stet/domain/workspace"
)

// sink takes files one after another. Opening one ends the last.
type sink interface {
	open(name string, modified time.Time, method uint16) (io.Writer, error)
}

type zipSink struct{ *zip.Writer }

func newZipSink(w io.Writer) zipSink { return zipSink{zip.NewWriter(w)} }

func (z zipSink) open(name string, modified time.Time, method uint16) (io.Writer, error) {
	header := &zip.FileHeader{Name: name, Modified: modified, Method: method}
	header.SetMode(0o644) // which also keeps unzip from reading the name as DOS would
	return z.CreateHeader(header)
}

type bareSink struct{ io.Writer }

func (b bareSink) open(string, time.Time, uint16) (io.Writer, error) { return b.Writer, nil }

func (e *Export) put(name string, modified time.Time, content []byte) error {
	w, err := e.out.open(name, modified, zip.Deflate)
	if err == nil {
		_, err = w.Write(content)
	}
	return err
}

func (e *Export) writePage(ctx context.Context, page workspace.Page, head *live.State) error {
	switch e.format {
	case layout.HTML:
		return e.writeHTML(ctx, page, head)
	case layout.Snapshot:
		return e.writeSnapshot(ctx, page)
	}
	l, err := e.linker(ctx, page, head.Page)
	if err != nil {
		return err
	}
	content := links.Respell(links.Map(head.Page, l.withoutWikiLink), l.address)
	if l.err != nil {
		return l.err
	}
	return e.put(e.paths[page.ID], head.At.Time(), []byte(markdown.Format(content)))
}

// writeSnapshot leaves every address as it is, which the import reads by the manifest.
func (e *Export) writeSnapshot(ctx context.Context, page workspace.Page) error {
	listing, err := e.Comments.List(ctx, e.caller, page.ID)
	if err != nil {
		return err
	}
	links.Readdress(listing.Head.Page, func(address string) string {
		if target := layout.TargetOf(address, e.BaseURL); target.FileID != "" && err == nil {
			_, err = e.attach(ctx, target)
		}
		return address
	})
	if err != nil {
		return err
	}
	l, err := e.linker(ctx, page, listing.Head.Page)
	if err != nil {
		return err
	}
	content, err := snapshot.Snapshot{Title: page.Title, Page: links.Map(listing.Head.Page, l.withoutOldTitle), Threads: listing.Dump()}.JSON()
	if err != nil {
		return err
	}
	return e.put(e.paths[page.ID], listing.Head.At.Time(), content)
}

// attach writes an attachment, once. It reports false for one that the caller may not read.
func (e *Export) attach(ctx context.Context, target layout.Target) (bool, error) {
	if written, tried := e.attached[target.Path()]; tried || e.bare != nil {
		return written, nil
	}
	_, content, err := e.Workspace.OpenAttachment(ctx, e.caller, target.FileID)
	if e.attached[target.Path()] = err == nil; err != nil {
		return false, unlessMissing(err)
	}
	defer content.Close()
	w, err := e.out.open(target.Path(), time.Now(), zip.Store) // most are compressed already
	if err == nil {
		_, err = io.Copy(w, content)
	}
	return true, err
}

func unlessMissing(err error) error {
	if fault.Is(err, fault.NotFound) {
		return nil
	}
	return err
}

// writeContents ends the archive with the list of its pages: for people beside HTML, and otherwise for the import.
func (e *Export) writeContents(ctx context.Context) error {
	if e.format == layout.HTML {
		return e.writeSheet(ctx, contentsName, time.Now(), Sheet{Title: e.title, Inside: e.entriesUnder("", contentsName, true)})
	}
	manifest := layout.Manifest{Version: layout.ManifestVersion, Format: e.format, BaseURL: e.BaseURL}
	for _, id := range e.order {
		page := e.pages[id]
		manifest.Pages = append(manifest.Pages, layout.Listed{
			ID: id, File: e.paths[id], Title: page.Title, Icon: page.Icon, Template: page.IsTemplate,
			Restricted: page.Restriction == workspace.RestrictedHere || page.Restriction == workspace.RestrictedAbove && page.ParentID == "",
		})
	}
	content, err := json.Marshal(manifest, jsontext.Multiline(true))
	if err != nil {
		return err
	}
	return e.put(layout.ManifestName, time.Now(), append(content, '\n'))
}
