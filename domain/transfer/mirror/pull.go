package mirror

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"stet/domain/fault"
	"stet/domain/markdown"
	"stet/domain/transfer/links"
)

// isBusy reports a file that a person is doing something with, which comes first.
func (m *Mirror) isBusy(e *entry) bool {
	_, missing := m.missing[e.ID]
	_, touched := m.touched[e.Path]
	return missing || touched
}

// arrange removes the files of pages that are gone, and moves the others to where their pages are.
func (m *Mirror) arrange(context.Context) error {
	if !m.unarranged {
		return nil
	}
	m.plan()
	waiting := false
	for _, e := range slices.Collect(maps.Values(m.entries)) {
		if _, there := m.tree[e.ID]; there {
			continue
		}
		if err := m.settle(e.Path, m.withdraw(e)); err != nil {
			return err
		}
	}
	for _, id := range m.order {
		e, page := m.entries[id], m.tree[id]
		if e == nil || e.Path == m.wanted[id] && e.Title == page.Title && e.ParentID == page.ParentID {
			continue
		}
		if m.isBusy(e) {
			waiting = true
		} else if err := m.settle(m.wanted[id], m.relocate(e, m.wanted[id])); err != nil {
			return err
		}
	}
	m.unarranged = waiting
	return nil
}

func (m *Mirror) withdraw(e *entry) (err error) {
	if f, _ := m.disk.read(e.Path); f != nil && (f.hash != e.Hash || e.Version == lostVersion) {
		err = m.moveAside(e.Path, e.Path, "its page is gone from Stet")
	} else if err = m.disk.remove(e); err == nil {
		m.say("%s: removed, as its page is gone", e.Path)
	}
	if err != nil {
		return err
	}
	return m.forget(e)
}

func (m *Mirror) relocate(e *entry, to string) error {
	// Two pages may have exchanged their titles.
	if other := m.byPath[to]; other != nil && other != e {
		if err := m.moveFile(other.clone(), path.Join(path.Dir(to), other.ID+".md")); err != nil {
			return err
		}
	}
	from, page := e.Path, m.tree[e.ID]
	e = e.clone()
	e.Title, e.ParentID = page.Title, page.ParentID
	err := m.moveFile(e, to)
	if err == nil && from != to {
		m.say("%s: moved to %s", from, to)
	}
	return err
}

func (m *Mirror) moveFile(e *entry, to string) error {
	if e.Path != to {
		if err := m.disk.move(e.Path, to); errors.Is(err, fs.ErrExist) {
			return errInTheWay
		} else if err != nil {
			return err
		}
		m.disk.prune(e.Path)
		delete(m.troubles, e.Path)
		e.Path, m.touched[to] = to, time.Time{}
	}
	return m.keep(e)
}

var errInTheWay = fault.New(fault.InvalidRequest, "another file is where this page's belongs; move it away")

// pullStale rewrites the files whose pages have changed, or whose links would now be written otherwise.
func (m *Mirror) pullStale(ctx context.Context) error {
	if m.relocated {
		for id, e := range m.entries {
			if !m.stale[id] && m.hasOutdatedLinks(e) {
				m.stale[id] = true
			}
		}
		m.relocated = false
	}
	for _, id := range slices.Collect(maps.Keys(m.stale)) {
		e, name := m.entries[id], m.wanted[id]
		if name == "" {
			delete(m.stale, id)
			continue
		}
		if m.held[name] || m.strays[name] != nil || e != nil && (m.isBusy(e) || m.saved[id] != nil || e.Path != name) {
			continue
		}
		err := m.pull(ctx, id)
		if fault.Is(err, fault.ShadowClosed) || fault.Is(err, fault.NotFound) {
			// The news of that is on its way.
			m.behind, m.reviewed, m.held[name] = true, true, m.retried[id]
			m.retried[id] = true
			continue
		}
		if delete(m.retried, id); m.settle(name, err) != nil {
			return err
		}
	}
	return nil
}

func (m *Mirror) pull(ctx context.Context, id string) error {
	page, version, err := m.fetch(ctx, id)
	if err != nil {
		return err
	}
	old := m.entries[id]
	e := &entry{ID: id, Path: m.wanted[id], Title: m.tree[id].Title, ParentID: m.tree[id].ParentID, Links: map[string]link{}}
	if old != nil {
		e = old.clone()
	}
	e.Version, e.Proposed, e.Fragments = version, m.staged[id].changeIDs, links.FragmentsOf(page)
	if page, err = m.withPaths(ctx, e, page); err != nil {
		return err
	}
	if old == nil {
		e.Text = markdown.Format(page)
		err = m.createFile(e)
	} else {
		err = m.rewriteFile(old, e, markdown.Update(old.Text, page))
	}
	// The listing can be a moment ahead of a read.
	if _, touched := m.touched[e.Path]; err == nil && !touched && (version >= m.listed[id].Version || m.once) {
		delete(m.stale, id)
	}
	return err
}

// createFile writes the file before the entry, since an entry without its file would read as a delete.
func (m *Mirror) createFile(e *entry) error {
	if e.Hash = hashOf([]byte(e.Text)); m.byPath[e.Path] != nil {
		return errInTheWay
	}
	if err := m.disk.create(e.Path, strings.NewReader(e.Text)); errors.Is(err, fs.ErrExist) {
		return errInTheWay
	} else if err != nil {
		return err
	}
	return m.keep(e)
}

// rewriteFile writes the entry before the file. A kill between the two leaves a text that the history knows.
func (m *Mirror) rewriteFile(old, e *entry, text string) error {
	if text == old.Text {
		return m.keep(e)
	}
	f, err := m.disk.read(e.Path)
	if isAbsent(err) || err == nil && f.hash != old.Hash {
		m.touched[e.Path] = time.Now()
		return nil
	}
	if err == nil && e.Version < old.Version && dropsLines(old.Text, text) {
		err = m.keepAside(e.Path, old.Text, "the server has gone back to an earlier version of the page")
	}
	if err != nil {
		return err
	}
	e.Text, e.Hash, e.Earlier = text, hashOf([]byte(text)), old.Earlier.with(old.Text, text)
	if err := m.keep(e); err != nil {
		return err
	}
	if err := m.disk.replace(old, text, f.mode); err != nil {
		return errors.Join(err, m.keep(old))
	}
	return nil
}
