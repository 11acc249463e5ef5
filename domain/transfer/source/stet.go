package source

import (
	"path"
	"strings"

	"github.com/go-json-experiment/json"

	"stet/domain/doc"
	"stet/domain/fault"
	"stet/domain/markdown"
	"stet/domain/snapshot"
	"stet/domain/transfer/archive"
	"stet/domain/transfer/layout"
)

const (
	maxManifest = 64 << 20
	maxSnapshot = 64 << 20
)

// Exported is what Stet's own export says of a page.
type Exported struct {
	layout.Listed
	IsSnapshot bool // its addresses are those of the server that it came from

	top, baseURL string // the export's folder in the archive, and that server
	place        int
}

// findExportedPages takes the pages that a manifest lists. Files that were added beside them are read as any others.
func (s *Source) findExportedPages() error {
	for _, file := range s.Archive.Files {
		if path.Base(file.Path) != layout.ManifestName {
			continue
		}
		var manifest layout.Manifest
		if raw, err := file.Read(maxManifest); err != nil || json.Unmarshal(raw, &manifest) != nil || manifest.Version == 0 {
			continue // some other program's
		}
		if manifest.Version != layout.ManifestVersion {
			return fault.New(fault.InvalidRequest, "it has format %d, and this server reads format %d", manifest.Version, layout.ManifestVersion)
		}
		s.spare[file.Path], s.exports[path.Dir(file.Path)] = true, true
		for i, listed := range manifest.Pages {
			s.addExported(&Exported{listed, manifest.Format == layout.Snapshot, path.Dir(file.Path), manifest.BaseURL, i + 1})
		}
	}
	return nil
}

func (s *Source) addExported(e *Exported) {
	name := path.Join(e.top, e.File)
	switch file := s.Archive.Find(name); {
	case file == nil:
		s.Failed = append(s.Failed, archive.Refusal{Path: name, Cause: fault.New(fault.NotFound, "the export lists it, but it is not among the files")})
	case s.byFile[name] == nil && doc.ValidID(e.ID):
		s.add(&Page{File: name, Key: "stet " + e.ID, Lasting: true, Product: Stet, Size: file.Size, Exported: e, read: s.readExported})
		s.byExportedID[e.ID] = s.byFile[name]
	}
}

// isExportedAttachment keeps an attached Markdown, HTML or text file from becoming a page.
func (s *Source) isExportedAttachment(file string) bool {
	top := path.Dir(path.Dir(path.Dir(file)))
	_, is := layout.AttachmentAt(strings.TrimPrefix(file, top+"/"))
	return is && s.exports[top]
}

func (s *Source) readExported(page *Page) (c *Content, err error) {
	c = &Content{title: page.Exported.Title, icon: page.Exported.Icon}
	if !page.Exported.IsSnapshot {
		var text string
		if text, c.Hash, err = s.text(page.File); err == nil {
			c.Page, err = markdown.Parse(text)
		}
		return c, err
	}
	raw, err := s.Archive.Find(page.File).Read(maxSnapshot)
	if err != nil {
		return nil, err
	}
	read, err := snapshot.Read(raw)
	c.Page, c.Threads, c.Hash = read.Page, read.Threads, hashOf(raw)
	return c, err
}

// Addressed returns what an address in a snapshot names, if that came along: a page with its fragment, or a file.
func (s *Source) Addressed(from *Page, address string) (page *Page, fragment, file string) {
	target := layout.TargetOf(address, from.Exported.baseURL)
	if target.FileID != "" {
		return nil, "", path.Join(from.Exported.top, target.Path())
	}
	if page = s.byExportedID[target.PageID]; page == nil || s.byFile[page.File] != page {
		return nil, "", ""
	}
	return page, target.Fragment, ""
}
