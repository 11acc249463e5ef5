package doc

import (
	"net/url"
	"slices"
	"strings"
)

// PagePath and FilePath begin the addresses by which a page's content names pages and attachments.
const (
	PagePath = "/d/"
	FilePath = "/files/"
)

// PageAt reads an address of a page, with or without a host: ids are random, so another site's never match.
func PageAt(address string) (id, fragment string, ok bool) {
	if !strings.Contains(address, PagePath) {
		return "", "", false
	}
	parsed, err := url.Parse(address)
	if err != nil {
		return "", "", false
	}
	if id, ok = strings.CutPrefix(parsed.Path, PagePath); !ok || !ValidID(id) {
		return "", "", false
	}
	return id, parsed.Fragment, true
}

// FileAt reads the address of an attachment.
func FileAt(address string) (id string, ok bool) {
	rest, ok := strings.CutPrefix(address, FilePath)
	id, _, _ = strings.Cut(rest, "/")
	return id, ok && ValidID(id)
}

// NamesTarget reports whether the node is a wiki link or an embed, whose target may be a title.
func (n *Node) NamesTarget() bool { return n.Type == WikiLink || n.Type == Embed }

// Lead is what to ask for, to learn where a wiki link or an embed leads. For a link by address it
// holds the words as well, after a bar: they may be no more than the title that the page had.
func (n *Node) Lead() string {
	target, label := n.Str("target"), n.Str("label")
	if n.Type == WikiLink && label != "" && strings.HasPrefix(target, PagePath) {
		return target + "|" + label
	}
	return target
}

// HasOwnWords reports whether a wiki link reads the same whatever its page is called.
func (n *Node) HasOwnWords() bool { return n.Str("label") != "" && n.Lead() == n.Str("target") }

// Addresses returns where a leaf leads, what it shows, or both.
func (n *Node) Addresses() (addresses []string) {
	if name := n.addressAttr(); name != "" {
		addresses = append(addresses, n.Str(name))
	}
	if link, linked := n.Marks.Find(Link); linked {
		addresses = append(addresses, link.Str("href"))
	}
	return addresses
}

// WithHref returns a leaf with the address of its link exchanged, or the leaf itself if that does not differ.
func (n *Node) WithHref(exchange func(string) string) *Node {
	if link, linked := n.Marks.Find(Link); linked {
		if href := exchange(link.Str("href")); href != link.Str("href") {
			return n.WithMarks(n.Marks.With(NewMark(Link, Attrs{"href": href, "title": link.Str("title")})))
		}
	}
	return n
}

// WithAddresses is WithHref for what a leaf shows or names, too.
func (n *Node) WithAddresses(exchange func(string) string) *Node {
	n = n.WithHref(exchange)
	if name := n.addressAttr(); name != "" {
		if address := exchange(n.Str(name)); address != n.Str(name) {
			n = n.WithAttr(name, address)
		}
	}
	return n
}

func (n *Node) addressAttr() string {
	switch n.Type {
	case Image, InlineImage:
		return "src"
	case WikiLink, Embed:
		return "target"
	}
	return ""
}

// Map returns the tree with every node exchanged, each after its content.
func (n *Node) Map(exchange func(*Node) *Node) *Node {
	if len(n.Content) > 0 {
		content := slices.Clone(n.Content)
		for i, child := range content {
			content[i] = child.Map(exchange)
		}
		n = n.WithContent(content)
	}
	return exchange(n)
}
