package source

import (
	"cmp"
	"math"
	"path"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"stet/domain/transfer/pagefile"
	"stet/domain/workspace"
)

// plant gives each page its parent, makes pages of the folders between, and puts all in order.
func (s *Source) plant() {
	owners, lasting := s.notionFolders(), s.allLasting()
	for _, page := range s.Pages {
		if stem := pagefile.Stem(page.File); owners[stem] == nil || !page.plain && owners[stem].plain {
			owners[stem] = page
		}
	}
	top := &Page{}
	owners["."] = top
	var ownerOf func(folder string) *Page
	ownerOf = func(folder string) *Page {
		if owners[folder] == nil {
			page := &Page{File: folder, Key: folder + "/", Lasting: lasting, Title: titled(withoutNotionID(pagefile.Named(folder)))}
			owners[folder], s.byFile[folder] = page, page
			s.Folder.Add(folder)
			adopt(ownerOf(path.Dir(folder)), page)
		}
		return owners[folder]
	}
	for _, page := range s.Pages {
		if parent := s.byFile[page.under]; parent != nil && !isAbove(page, parent) {
			adopt(parent, page)
		} else if owner := ownerOf(path.Dir(page.File)); !isAbove(page, owner) {
			adopt(owner, page)
		} else {
			adopt(top, page)
		}
	}
	for _, page := range top.children {
		page.Parent = nil
	}
	s.Pages = nil
	s.list(top, s.ordering(), map[string]bool{})
}

func adopt(parent, page *Page) { page.Parent, parent.children = parent, append(parent.children, page) }

// isAbove keeps parents that the files name from making a circle. A longer line than pages may have counts as one.
func isAbove(page, other *Page) bool {
	for depth := 0; other != nil; depth, other = depth+1, other.Parent {
		if other == page || depth > 2*workspace.MaxPageDepth {
			return true
		}
	}
	return false
}

func (s *Source) list(parent *Page, order func(a, b *Page) int, keys map[string]bool) {
	slices.SortStableFunc(parent.children, order)
	for _, page := range parent.children {
		if keys[page.Key] { // two exports of one page
			page.Key, page.Lasting = page.File, false
		}
		s.Pages, keys[page.Key] = append(s.Pages, page), true
		s.list(page, order, keys)
	}
}

var linkInContents = regexp.MustCompile(`href="([^"]+)"`)

// ordering follows an export's table of contents, and otherwise names, with 2 before 10.
func (s *Source) ordering() func(a, b *Page) int {
	places := map[*Page]int{}
	for _, page := range s.byExportedID {
		places[page] = page.Exported.place
	}
	for _, file := range s.Archive.Files {
		if path.Base(file.Path) != "index.html" || s.byFile[file.Path] != nil {
			continue
		}
		text, _, _ := s.text(file.Path) // without it, the order is by name
		for i, link := range linkInContents.FindAllStringSubmatch(text, -1) {
			linked, _, _ := s.Folder.Find(file.Path, s.notion.address(link[1]))
			if page := s.byFile[linked]; page != nil && places[page] == 0 {
				places[page] = i + 1
			}
		}
	}
	byName := collate.New(language.Und, collate.Numeric)
	return func(a, b *Page) int {
		return cmp.Or(cmp.Compare(cmp.Or(places[a], math.MaxInt), cmp.Or(places[b], math.MaxInt)),
			byName.CompareString(a.name(), b.name()), strings.Compare(a.File, b.File))
	}
}

func (p *Page) name() string {
	if p.read == nil {
		return path.Base(p.File)
	}
	return path.Base(pagefile.Stem(p.File))
}

// titled returns the first of some titles that there is, on one line and no longer than a title may be.
func titled(titles ...string) string {
	for _, title := range titles {
		if runes := []rune(strings.Join(strings.Fields(title), " ")); len(runes) > 0 {
			title, _ = workspace.Title(string(runes[:min(len(runes), workspace.MaxTitle)])) // valid and short enough by now
			return title
		}
	}
	return ""
}
