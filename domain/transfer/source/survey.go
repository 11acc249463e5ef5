package source

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"stet/domain/fault"
	"stet/domain/transfer/archive"
	"stet/domain/transfer/links"
	"stet/domain/transfer/pagefile"
	"stet/domain/workspace"
)

// An import of up to maxKept bytes of pages is read only once. They take several times that in memory.
const maxKept = 5 << 20

// Survey reads every page once, shows it to visit, and then puts those that could be read in their tree.
// Calls of visit overlap. The next Read of a page may give the content as visit left it.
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
		r := reading{Content: content, page: page, err: err}
		if err == nil {
			if visit(page, content); anyPlain {
				r.attached = s.attachedTo(page, content)
			}
			// A database reads differently once its rows are known.
			if s.notion.tables[page] == "" && size <= maxKept {
				page.kept = new(*content)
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
		exact, _ := workspace.Title(c.title) // which keeps runs of spaces
		page.Title = cmp.Or(exact, titled(c.title))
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
