package mirror

import (
	"cmp"
	"context"
	"maps"
	"net/http"
	"strings"

	"stet/domain/doc"
	"stet/domain/transfer/layout"
	"stet/domain/transfer/links"
)

// link is what an address in a file stands for in the page.
type link struct {
	Address string // empty while it names nothing
	Wiki    bool   `json:",omitzero"`
	// Plain is how the mirror would write it. While that stays the same, a person's own spelling stays too.
	Plain string
	Past  bool `json:",omitzero"` // only earlier texts have it
}

// memo holds what one pass has worked out.
type memo struct {
	fragments map[string]map[string]links.Fragment // of pages that have no file yet
	folder    *links.Folder
}

// pathTo writes an address of Stet's as a file does. It returns any other as it is, and so for a page outside the mirror.
func (m *Mirror) pathTo(from *entry, address string, wiki bool) string {
	target := layout.TargetOf(address, m.baseURL)
	if target.FileID != "" {
		return layout.Link(from.Path, target.Path(), links.Fragment{}, wiki)
	}
	to, fragments := m.wanted[target.PageID], m.fragments[target.PageID]
	if target.PageID == "" || to == "" {
		return address
	}
	if target.PageID == from.ID {
		to, fragments = from.Path, from.Fragments
	} else if e := m.entries[target.PageID]; e != nil && e.Fragments != nil {
		fragments = e.Fragments
	}
	return layout.Link(from.Path, to, cmp.Or(fragments[target.Fragment], links.Fragment{Link: target.Fragment, Wiki: target.Fragment}), wiki)
}

func (m *Mirror) hasOutdatedLinks(e *entry) bool {
	for _, l := range e.Links {
		if l.Address != "" && !l.Past && m.pathTo(e, l.Address, l.Wiki) != l.Plain {
			return true
		}
	}
	return false
}

// withPaths returns a page with its addresses as a file has them, notes in the entry what they stand for, and fetches attachments.
func (m *Mirror) withPaths(ctx context.Context, e *entry, page *doc.Node) (_ *doc.Node, err error) {
	spelled := map[link]string{}
	for written, l := range e.Links {
		if other, taken := spelled[l]; !l.Past && (!taken || written < other) {
			spelled[l] = written
		}
	}
	current := map[string]link{}
	page = links.Respell(page, func(address string, wiki bool) string {
		target := layout.TargetOf(address, m.baseURL)
		if target == (layout.Target{}) {
			if l, noted := e.Links[address]; noted && l.Address == "" {
				current[address] = l
			}
			return address
		}
		err = cmp.Or(err, m.learnFragments(ctx, e, target))
		l := link{Address: address, Wiki: wiki, Plain: m.pathTo(e, address, wiki)}
		written := cmp.Or(spelled[l], spelled[link{Address: address, Wiki: wiki}], l.Plain)
		// Each spelling must lead back to one address.
		for current[written].Address != "" && current[written] != l && written != address {
			if written = "./" + written; wiki || l.Plain[0] == '#' {
				written = address
			}
		}
		if target.FileID != "" && strings.HasSuffix(written, l.Plain) && err == nil {
			err = m.download(ctx, target)
		}
		current[written] = l
		return written
	})
	// The text that is about to be replaced, and those before it, may still be saved from.
	maps.DeleteFunc(e.Links, func(_ string, l link) bool { return l.Past && len(e.Earlier.recent()) == 0 })
	for written, l := range e.Links {
		l.Past = true
		e.Links[written] = l
	}
	maps.Copy(e.Links, current)
	m.stampFiles(e)
	return page, err
}

// learnFragments reads the headings of a linked page that has no file yet, so that the link need not be written twice.
func (m *Mirror) learnFragments(ctx context.Context, from *entry, target layout.Target) error {
	id := target.PageID
	if target.Fragment == "" || id == from.ID || m.wanted[id] == "" || m.entries[id] != nil && m.entries[id].Fragments != nil || m.fragments[id] != nil {
		return nil
	}
	page, _, err := m.fetch(ctx, id)
	if err == nil {
		m.fragments[id] = links.FragmentsOf(page)
	}
	return unlessRefused(err)
}

// download leaves a link dangling that is so in Stet too.
func (m *Mirror) download(ctx context.Context, target layout.Target) error {
	if _, err := m.disk.root.Lstat(target.Path()); !isAbsent(err) {
		return nil
	}
	content, err := m.Server.Send(ctx, http.MethodGet, target.Address(), nil, nil)
	if err != nil {
		return unlessRefused(err)
	}
	defer content.Close()
	return m.disk.create(target.Path(), content)
}

func unlessRefused(err error) error {
	if isRefusal(err) {
		return nil
	}
	return err
}
