// Package layout owns a tree of pages as files, for exports and the mirror alike: names that
// every system takes, where children and attachments go, and the addresses between them.
//
// It is pure, and may import doc, pagefile and links.
package layout

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"strings"

	"golang.org/x/text/unicode/norm"

	"stet/domain/transfer/pagefile"
)

// maxName leaves room, within the 255 bytes of a name, for a number, a conflict's date and an extension.
const maxName = 180

// device matches the names that Windows keeps for itself, whatever follows a dot.
var device = regexp.MustCompile(`(?i)^(con|prn|aux|nul|com\d|lpt\d) *($|\.)`)

// Name makes a file's name of a title. What a name cannot hold is percent-encoded, which pagefile.Named takes back.
func Name(title string) string {
	title = cmp.Or(strings.TrimSpace(norm.NFC.String(title)), "Untitled")
	var name strings.Builder
	for at, r := range title {
		piece := string(r)
		if r < ' ' || strings.ContainsRune(`"*/:<>?\|`, r) || r == '.' && (at == 0 || at == len(title)-1) ||
			r == '%' && len(title) >= at+3 && pagefile.Named(title[at:at+3]) != title[at:at+3] {
			piece = fmt.Sprintf("%%%02X", r)
		}
		if name.Len()+len(piece) > maxName {
			break
		}
		name.WriteString(piece)
	}
	safe := device.ReplaceAllString(strings.TrimRight(name.String(), ". "), "${1}_$2")
	if pagefile.IsHidden(safe) {
		return safe + "_"
	}
	return safe
}

// Page is a page to be given a file.
type Page struct {
	ID, ParentID, Title string
	// Has is the name of the file that it has now, which it keeps. Likes is one that it takes if that is free.
	Has, Likes string
}

// Paths gives a file to each page at or under the top, whose ParentID is empty. A page's children are in
// the folder of its name. Of siblings whose names differ at most in case, the later get numbers.
// It returns the ids too, each parent before its children. reserved names files at the top.
func Paths(pages []Page, extension string, reserved ...string) (paths map[string]string, order []string) {
	children := map[string][]Page{}
	for _, page := range pages {
		children[page.ParentID] = append(children[page.ParentID], page)
	}
	paths = make(map[string]string, len(pages))
	var place func(parentID, folder string, taken names)
	place = func(parentID, folder string, taken names) {
		for _, page := range children[parentID] {
			taken.take(page.Has)
		}
		for _, page := range children[parentID] {
			name := page.Has
			if name == "" {
				name = taken.claim(cmp.Or(page.Likes, Name(page.Title)+extension))
			}
			paths[page.ID], order = path.Join(folder, name), append(order, page.ID)
			place(page.ID, pagefile.Stem(paths[page.ID]), names{})
		}
	}
	top := names{}
	for _, name := range reserved {
		top[pagefile.Fold(name)] = 1
	}
	place("", "", top)
	return paths, order
}

// names holds the names in one folder, folded, each with the last number that was tried for it.
type names map[string]int

// take reserves a file's name, and that of its folder.
func (n names) take(name string) {
	for _, key := range []string{pagefile.Fold(name), pagefile.Fold(pagefile.Stem(name))} {
		n[key] = max(n[key], 1)
	}
}

func (n names) claim(wanted string) string {
	name, key := wanted, pagefile.Fold(wanted)
	for n[pagefile.Fold(name)]+n[pagefile.Fold(pagefile.Stem(name))] > 0 {
		n[key] = max(n[key], 1) + 1
		name = fmt.Sprintf("%s (%d)%s", pagefile.Stem(wanted), n[key], path.Ext(wanted))
	}
	n.take(name)
	return name
}
