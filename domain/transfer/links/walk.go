// Package links owns the way from addresses between files to addresses between pages: which file an
// address names, which block a fragment names, and a page with its links and images pointed there.
//
// It is pure, and may import doc and pagefile.
package links

import (
	"slices"

	"stet/domain/doc"
)

// Map returns a page with each leaf, and each block of HTML, exchanged for what change makes of it.
// A page in which nothing changes is returned itself.
func Map(n *doc.Node, change func(*doc.Node) *doc.Node) *doc.Node {
	if n.Type.Leaf || n.Type == doc.HTMLBlock {
		return change(n)
	}
	var content []*doc.Node
	for i, child := range n.Content {
		if changed := Map(child, change); changed != child {
			if content == nil {
				content = slices.Clone(n.Content)
			}
			content[i] = changed
		}
	}
	if content == nil {
		return n
	}
	return n.WithContent(content)
}

// Readdress returns a page with the address of each link, image and embed exchanged, also within HTML.
func Readdress(page *doc.Node, change func(address string) string) *doc.Node {
	return Respell(page, func(address string, _ bool) string { return change(address) })
}

// Respell is Readdress that says which addresses stand in double brackets, where nothing is percent-encoded.
func Respell(page *doc.Node, change func(address string, wiki bool) string) *doc.Node {
	plain := func(address string) string { return change(address, false) }
	return Map(page, func(n *doc.Node) *doc.Node {
		switch n = n.WithHref(plain); n.Type {
		case doc.Image, doc.InlineImage:
			return withAddress(n, "src", plain(n.Str("src")))
		case doc.Embed, doc.WikiLink:
			return withAddress(n, "target", change(n.Str("target"), true))
		case doc.HTMLBlock, doc.InlineHTML:
			return readdressHTML(n, plain)
		}
		return n
	})
}

func withAddress(n *doc.Node, name, address string) *doc.Node {
	if n.Str(name) == address {
		return n
	}
	return n.WithAttr(name, address)
}
