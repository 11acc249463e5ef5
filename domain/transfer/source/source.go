// Package source owns what an archive's files mean: which are pages, how they nest, and how
// each product's Markdown, HTML and CSV reads. Every file is known by its own marks, so one
// archive may mix products. It fetches nothing.
//
// It may import fault, doc, markdown, workspace (for the rule on titles), comment, snapshot, archive, layout, links and pagefile.
package source

import (
	"cmp"
	"path"
	"slices"

	"stet/domain/fault"
	"stet/domain/transfer/archive"
	"stet/domain/transfer/links"
	"stet/domain/transfer/pagefile"
)

// The products that a Page may come from.
const (
	Markdown   = "Markdown"
	Obsidian   = "Obsidian"
	Notion     = "Notion"
	Confluence = "Confluence"
	Outline    = "Outline"
	Stet       = "Stet"
)

// Source is the pages in an archive.
type Source struct {
	Archive *archive.Archive
	Pages   []*Page // each after its parent and its elder siblings
	Folder  *links.Folder
	Failed  []archive.Refusal // files that should have been pages

	byFile    map[string]*Page
	fileNames map[string]string // what attachments were called before they were exported
	spare     map[string]bool   // files that only an export's own viewer needs
	notion    notion
	outline   bool
	lineEnds  bool // a line end in Markdown is a break, as in Obsidian

	exports      map[string]bool // the folders that are Stet's own exports
	byExportedID map[string]*Page
}

// Open finds the files of an archive that may be pages. None has been read yet; Survey does that.
func Open(files *archive.Archive) (*Source, error) {
	s := &Source{Archive: files, byFile: map[string]*Page{}, fileNames: map[string]string{}, spare: map[string]bool{}}
	s.outline, s.lineEnds = slices.ContainsFunc(files.Files, isOutlines), breaksLines(files.Vault)
	s.exports, s.byExportedID = map[string]bool{}, map[string]*Page{}
	if err := s.findExportedPages(); err != nil {
		return nil, err
	}
	s.findNotionPages()
	paths := make([]string, len(files.Files))
	for i, file := range files.Files {
		paths[i] = file.Path
		page := &Page{File: file.Path, Key: file.Path, Size: file.Size}
		switch extension := pagefile.Extension(file.Path); {
		case s.byFile[file.Path] != nil || s.spare[file.Path] || s.isExportedAttachment(file.Path):
			continue
		case pagefile.IsMarkdown(file.Path):
			page.read = s.readMarkdown
		case extension == ".html" || extension == ".htm":
			page.read, page.plain = s.readHTML, true
		case extension == ".txt":
			page.read, page.plain = s.readText, true
		default:
			continue
		}
		s.add(page)
	}
	if len(s.Pages) == 0 && slices.ContainsFunc(paths, func(file string) bool { return path.Base(file) == "entities.xml" }) {
		return nil, fault.New(fault.InvalidRequest, "this is Confluence's XML export; export the space as HTML instead")
	}
	if len(s.Pages) == 0 && len(files.Refused) == 0 {
		return nil, fault.New(fault.InvalidRequest, "there are no pages in it; Stet imports Markdown, HTML and text files, and folders and zips of them")
	}
	slices.Sort(paths)
	s.Folder = links.NewFolder(paths...)
	s.Folder.IsVault = files.Vault != nil
	return s, nil
}

func (s *Source) add(page *Page) { s.Pages, s.byFile[page.File] = append(s.Pages, page), page }

// PageAt returns the page that a file or folder is, or nil.
func (s *Source) PageAt(file string) *Page { return s.byFile[file] }

// Attachment returns a file that a page may hold, with the name to give it, or nil.
func (s *Source) Attachment(path string) (file *archive.File, name string) {
	if s.spare[path] {
		return nil, ""
	}
	return s.Archive.Find(path), cmp.Or(s.fileNames[path], pagefile.Named(path))
}

// Products names where the pages come from.
func (s *Source) Products() (products []string) {
	for _, page := range s.Pages {
		if page.Product != "" && !slices.Contains(products, page.Product) {
			products = append(products, page.Product)
		}
	}
	return products
}

// Loose lists the files that are no pages, and are worth a word if no page holds them.
func (s *Source) Loose() (files []string) {
	isExport := slices.ContainsFunc(s.Pages, func(p *Page) bool { return p.Product == Notion || p.Product == Confluence })
	for _, file := range s.Archive.Files {
		if s.byFile[file.Path] == nil && !s.spare[file.Path] && (!isExport || !isDressing(file.Path)) {
			files = append(files, file.Path)
		}
	}
	return files
}
