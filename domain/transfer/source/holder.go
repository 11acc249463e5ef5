package source

import (
	"regexp"
	"slices"

	"stet/domain/transfer/archive"
	"stet/domain/transfer/pagefile"
)

// maxAtTop is how many pages an import may put at the top of a tree before they crowd it.
const maxAtTop = 8

var notionZip = regexp.MustCompile(`(?i)[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}`)

// Holder returns a page of the archive's name, which could hold all the others. It is nil for
// files that have no name together, and for Stet's own export, which comes back as it left.
func (s *Source) Holder() *Page {
	name := archive.Bare(s.Archive.Name)
	if notionZip.MatchString(name) && slices.Contains(s.Products(), Notion) {
		name = Notion
	}
	if name == "" || len(s.exports) > 0 {
		return nil
	}
	holder := &Page{File: ".", Key: "./", Title: titled(name)}
	if s.allLasting() {
		holder.Key, holder.Lasting = "./"+pagefile.Fold(name), true
	}
	return holder
}

// Crowds reports whether many pages have no parent.
func (s *Source) Crowds() bool {
	return len(slices.DeleteFunc(slices.Clone(s.Pages), func(p *Page) bool { return p.Parent != nil })) > maxAtTop
}

// PutUnder makes a holder the parent of the pages that have none.
func (s *Source) PutUnder(holder *Page) {
	for _, page := range s.Pages {
		if page.Parent == nil {
			adopt(holder, page)
		}
	}
	s.Pages = slices.Insert(s.Pages, 0, holder)
}

func (s *Source) allLasting() bool {
	return !slices.ContainsFunc(s.Pages, func(p *Page) bool { return !p.Lasting })
}
