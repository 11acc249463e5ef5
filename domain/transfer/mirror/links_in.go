package mirror

import (
	"cmp"
	"context"
	"maps"
	"path"
	"slices"
	"strings"

	"stet/domain/markdown"
	"stet/domain/transfer/layout"
	"stet/domain/transfer/links"
	"stet/domain/transfer/pagefile"
)

// withAddresses turns a saved text, and the one that it was made from, into the page's own Markdown. An address
// that both have stands for what it did. Any other is looked up, and noted in the entry.
func (m *Mirror) withAddresses(ctx context.Context, e *entry, origin, text string) (base, content string, err error) {
	before, err := markdown.Parse(origin)
	if err != nil {
		return "", "", err
	}
	after, err := markdown.Parse(text)
	if err != nil {
		return "", "", err
	}
	known := map[string]string{}
	before = links.Readdress(before, func(written string) string {
		l, noted := e.Links[written]
		if _, is := known[written]; !is && (!noted || l.Address != "" && !m.isEdited(e, written)) {
			known[written] = cmp.Or(l.Address, written)
		}
		return cmp.Or(l.Address, written)
	})
	after = links.Respell(after, func(written string, wiki bool) string {
		if _, is := known[written]; !is && err == nil {
			known[written], err = m.addressOf(ctx, e, written, wiki)
		}
		return known[written]
	})
	return markdown.Format(before), markdown.Format(after), err
}

func (m *Mirror) addressOf(ctx context.Context, e *entry, written string, wiki bool) (address string, err error) {
	if m.isEdited(e, written) {
		address, err = m.upload(ctx, e, m.fileOf(e, written))
		e.Links[written] = link{Address: address}
		return address, err
	}
	if l := e.Links[written]; l.Address != "" && m.pathTo(e, l.Address, wiki) == l.Plain {
		return l.Address, nil
	}
	// Stet finds a wikilink's page by its title, and a fragment's heading by its words.
	if wiki || written == "" || written[0] == '#' || links.IsOutside(written) || layout.TargetOf(written, "") != (layout.Target{}) {
		delete(e.Links, written)
		return written, nil
	}
	switch page, fragment, other := m.locate(e, written); {
	case page != nil:
		address, err = m.addressOfPage(ctx, page.ID, fragment)
	case other != "":
		address, err = m.addressOfFile(ctx, e, other)
	}
	e.Links[written] = link{Address: address}
	return cmp.Or(address, written), err
}

// locate finds what a relative address names: a page, or another file that is neither hidden nor outside the folder.
func (m *Mirror) locate(from *entry, written string) (page *entry, fragment, other string) {
	bare, _, _ := strings.Cut(written, "#")
	name := path.Join(path.Dir(from.Path), links.Unescape(bare))
	if strings.HasPrefix(bare, "/") {
		name = path.Join(".", links.Unescape(bare))
	}
	if info, err := m.disk.root.Lstat(name); err == nil && info.Mode().IsRegular() && m.byPath[name] == nil {
		if _, attached := layout.AttachmentAt(name); attached || !isHidden(name) && !pagefile.IsMarkdown(name) {
			return nil, "", name
		}
		return nil, "", ""
	}
	if m.folder == nil {
		m.folder = links.NewFolder(slices.Sorted(maps.Keys(m.byPath))...)
	}
	name, fragment, _ = m.folder.Find(from.Path, written)
	return m.byPath[name], fragment, ""
}

func (m *Mirror) canTieLinks(e *entry) bool {
	for written, l := range e.Links {
		if m.isEdited(e, written) {
			return true
		}
		if l.Address != "" || l.Past {
			continue
		}
		if page, _, other := m.locate(e, written); page != nil || other != "" && m.listed[e.ID].ID != "" {
			return true
		}
	}
	return false
}

func (m *Mirror) addressOfPage(ctx context.Context, id, fragment string) (string, error) {
	target := layout.Target{PageID: id, Fragment: fragment}
	if fragment == "" {
		return target.Address(), nil
	}
	page, _, err := m.fetch(ctx, id)
	if err != nil {
		return target.Address(), unlessRefused(err)
	}
	if blockID, found := links.AnchorsOf(page).Find(fragment); found {
		target.Fragment = blockID
	}
	return target.Address(), nil
}

// addressOfFile uploads a file. That needs its page to be there, so for a new one it is left to pushLinks.
func (m *Mirror) addressOfFile(ctx context.Context, e *entry, name string) (string, error) {
	if target, attached := layout.AttachmentAt(name); attached {
		return target.Address(), nil
	}
	if m.listed[e.ID].ID == "" {
		return "", nil
	}
	return m.upload(ctx, e, name)
}
