package links

import (
	"cmp"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"stet/domain/doc"
	"stet/domain/transfer/pagefile"
)

// Miss is what an address fails to name.
type Miss int

// The misses.
const (
	NoFile  Miss = iota // of a link or an embed
	NoImage             // the file of an image
	NoBlock             // in a page that is there
	NoSize              // an image is there, but the size that it was given has no place in a page
)

// Resolver points the links, images, wikilinks and embeds of one file's page at what Stet has for the files that they name.
type Resolver struct {
	Folder *Folder
	From   string // the page's own file
	// Page returns the id of the page that a file is, or nothing. Anchors is asked only of pages, and only for a fragment.
	Page    func(file string) (id string)
	Anchors func(file string) Anchors
	// Attach returns the address of any other file, or nothing if it cannot be had.
	Attach func(file string) (address string)
	// Missed is told of each address that stays as it was written, and of each image that loses its size. It may be nil.
	Missed func(miss Miss, address string)
}

// Resolve returns the page with addresses by id. A wikilink that is found becomes an ordinary link.
func (r Resolver) Resolve(page *doc.Node) *doc.Node {
	return Map(page, func(n *doc.Node) *doc.Node {
		switch n = n.WithHref(func(href string) string { return r.address(href, NoFile) }); n.Type {
		case doc.Image, doc.InlineImage:
			return r.image(n)
		case doc.Embed, doc.WikiLink:
			return r.wiki(n)
		case doc.HTMLBlock, doc.InlineHTML:
			return r.html(n)
		}
		return n
	})
}

func (r Resolver) address(written string, miss Miss) string {
	if written == "" || written == "#" || IsOutside(written) {
		return written
	}
	file, fragment, found := r.Folder.Find(r.From, written)
	return cmp.Or(r.addressOf(file, fragment, found, written, miss), written)
}

// own matches the addresses that Stet itself writes.
var own = regexp.MustCompile(`^/(?:d/[\w-]+(?:#|$)|files/[A-Z2-7]{12}/)`)

func (r Resolver) addressOf(file, fragment string, found bool, written string, miss Miss) string {
	if !found {
		if !own.MatchString(written) {
			r.miss(miss, written)
		}
		return ""
	}
	id := r.Page(file)
	if id == "" {
		address := r.Attach(file)
		if address == "" {
			r.miss(miss, written)
		}
		return address
	}
	if fragment == "" {
		return "/d/" + id
	}
	blockID, found := r.Anchors(file).Find(fragment)
	if !found {
		r.miss(NoBlock, written)
		blockID = url.PathEscape(fragment)
	}
	return "/d/" + id + "#" + blockID
}

func (r Resolver) miss(miss Miss, address string) {
	if r.Missed != nil {
		r.Missed(miss, address)
	}
}

func (r Resolver) image(n *doc.Node) *doc.Node {
	address := r.address(n.Str("src"), NoImage)
	switch {
	case address == n.Str("src"):
		return n
	case isPage(address): // Obsidian's other way to write an embed
		return shown(n, address, n.Str("alt"), "")
	}
	return n.WithAttr("src", address)
}

var (
	imageTypes = []string{".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif", ".bmp", ".svg"}
	imageSize  = regexp.MustCompile(`(?:^|\|)\s*\d+(?:x\d+)?$`)
)

// IsImage reports whether a file's name is that of a picture that browsers show.
func IsImage(file string) bool { return slices.Contains(imageTypes, pagefile.Extension(file)) }

func isPage(address string) bool { return strings.HasPrefix(address, "/d/") }

func (r Resolver) wiki(n *doc.Node) *doc.Node {
	target, label, embeds := n.Str("target"), n.Str("label"), n.Type == doc.Embed || n.Bool("embed")
	if IsOutside(target) && strings.Contains(target, "//") {
		return n
	}
	name, _, _ := strings.Cut(target, "#")
	isImage, miss := embeds && IsImage(name), NoFile
	if isImage {
		miss = NoImage
	}
	file, fragment, found := r.Folder.FindNamed(r.From, target)
	address := r.addressOf(file, fragment, found, target, miss)
	switch {
	case isImage:
		if imageSize.MatchString(label) {
			r.miss(NoSize, target)
		}
		attrs := doc.Attrs{"src": cmp.Or(address, target), "alt": imageSize.ReplaceAllString(label, "")}
		if n.Type == doc.Embed {
			return doc.New(doc.Image, attrs).WithMetaOf(n)
		}
		return doc.New(doc.InlineImage, attrs).WithMarks(n.Marks)
	case address == "":
		return n
	}
	return shown(n, address, label, strings.ReplaceAll(strings.TrimPrefix(target, "#"), "#", " > "))
}

// shown makes an embed of a block that names a page, and a link of anything else.
func shown(n *doc.Node, address, label, name string) *doc.Node {
	if !n.Type.Inline && isPage(address) {
		return doc.New(doc.Embed, doc.Attrs{"target": address, "label": label}).WithMetaOf(n)
	}
	link := doc.NewText(cmp.Or(label, name, address), n.Marks.With(doc.NewMark(doc.Link, doc.Attrs{"href": address})))
	if n.Type.Inline {
		return link
	}
	return doc.New(doc.Paragraph, nil, link).WithMetaOf(n)
}
