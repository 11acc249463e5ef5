// Package source owns what an archive's files mean: which are pages, how they nest, and how
// each product's Markdown, HTML and CSV reads. Every file is known by its own marks, so one
// archive may mix products. It fetches nothing.
//
// It may import fault, doc, markdown, workspace (for the rule on titles), comment, snapshot, archive, layout, links and pagefile.
package source

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"stet/domain/comment"
	"stet/domain/doc"
	"stet/domain/fault"
	"stet/domain/transfer/archive"
	"stet/domain/transfer/links"
	"stet/domain/transfer/pagefile"
	"stet/domain/workspace"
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

// Page is a page to be. Its content is read anew whenever it is needed, so that an import need not fit in memory.
type Page struct {
	File string // by which links name it; a folder, if no file stands for that
	// Key tells the page from the others of its source. A lasting key does so in every export of its product.
	Key     string
	Lasting bool
	Product string
	Title   string
	Icon    string
	Hash    string // of its file
	Size    int64
	Parent  *Page
	// Exported is set for a page of Stet's own export.
	Exported *Exported

	read     func(*Page) (*Content, error)
	kept     *Content // from the survey, until it is read again
	children []*Page
	under    string // the file of its parent, if that is not told by its folder
	row      uint64 // its properties, as a row of a Notion database
	plain    bool   // HTML or text, which a link from another kind of page makes an attachment
}

// Content is what a page's file holds.
type Content struct {
	Page  *doc.Node
	Hash  string         // of the file
	Names map[string]int // for links.AnchorsWith
	Lost  []*fault.Error // what could not be kept

	Threads []comment.Saved

	title, icon, under, product, key string
	aliases                          []string
	fileNames                        map[string]string
	row                              uint64
}

// Read reads the page's content, whose links are still those between files.
func (p *Page) Read() (*Content, error) {
	if kept := p.kept; kept != nil {
		p.kept = nil
		return kept, nil
	}
	if p.read == nil {
		return &Content{Page: doc.New(doc.Doc, nil, doc.New(doc.Paragraph, nil))}, nil
	}
	c, err := p.read(p)
	if err == nil && utf8.RuneCountInString(c.title) > workspace.MaxTitle {
		c.lose(fault.New(fault.TooLarge, "its title was cut to %d characters", workspace.MaxTitle))
	}
	return c, err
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
		case strings.HasSuffix("/"+file.Path, "/entities.xml"):
			return nil, fault.New(fault.InvalidRequest, "this is Confluence's XML export; export the space as HTML instead")
		default:
			continue
		}
		s.add(page)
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

// An import of up to maxKept bytes of pages is read only once. They take several times that in memory.
const maxKept = 5 << 20

// Survey reads every page once, shows it to visit, and then puts those that could be read in their tree.
// Calls of visit overlap.
func (s *Source) Survey(ctx context.Context, visit func(*Page, *Content)) error {
	type reading struct {
		*Content
		page     *Page
		attached []string
		err      error
	}
	var all []reading
	size := int64(0)
	for _, page := range s.Pages {
		size += page.Size
	}
	anyPlain := slices.ContainsFunc(s.Pages, func(p *Page) bool { return p.plain })
	err := Each(ctx, s.Pages, func(page *Page) (reading, error) {
		content, err := page.Read()
		// A database reads differently once its rows are known.
		if err == nil && s.notion.tables[page] == "" && size <= maxKept {
			page.kept = new(*content)
		}
		r := reading{Content: content, page: page, err: err}
		if err == nil {
			if visit(page, content); anyPlain {
				r.attached = s.attachedTo(page, content)
			}
			content.Page, content.Names, content.Lost, content.Threads = nil, nil, nil, nil
		}
		return r, unlessRefusal(err)
	}, func(r reading) error {
		all = append(all, r)
		return nil
	})
	if err != nil {
		return err
	}
	attached := map[string]bool{}
	for _, r := range all {
		for _, file := range r.attached {
			attached[file] = true
		}
	}
	s.Pages = nil
	for _, r := range all {
		switch page := r.page; {
		case page.plain && attached[page.File] && (r.err != nil || r.product == "") || r.err == nil && r.product == contentsPage:
			delete(s.byFile, page.File)
		case r.err != nil:
			delete(s.byFile, page.File)
			s.Failed, s.spare[page.File] = append(s.Failed, archive.Refusal{Path: page.File, Cause: fault.From(r.err)}), true
		default:
			s.learn(page, r.Content)
		}
	}
	s.plant()
	return nil
}

func unlessRefusal(err error) error {
	if fault.From(err) == nil {
		return err
	}
	return nil
}

func (s *Source) learn(page *Page, c *Content) {
	page.Title = titled(c.title, page.Title, pagefile.Named(pagefile.Stem(page.File)))
	if workspace.CheckIcon(c.icon) == nil {
		page.Icon = c.icon
	}
	page.Hash, page.under, page.row, page.Product = c.Hash, c.under, c.row, cmp.Or(c.product, page.Product)
	if page.Exported != nil {
		page.Title = titled(c.title) // it may have none
	}
	if c.key != "" {
		page.Key, page.Lasting = c.key, true
	}
	for _, alias := range c.aliases {
		s.Folder.Alias(alias, page.File)
	}
	maps.Copy(s.fileNames, c.fileNames)
	s.Pages = append(s.Pages, page)
}

// attachedTo lists the HTML and text files that a page links to as downloads. A plain site's links to HTML are to its pages.
func (s *Source) attachedTo(page *Page, content *Content) (files []string) {
	isSite := page.plain && content.product == ""
	links.Resolver{Folder: s.Folder, From: page.File, Page: func(string) string { return "" }, Attach: func(file string) string {
		if other := s.byFile[file]; other != nil && other.plain && (!isSite || pagefile.Extension(file) == ".txt") {
			files = append(files, file)
		}
		return ""
	}}.Resolve(content.Page)
	return files
}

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
