package mirror

import (
	"cmp"
	"context"
	"maps"
	"path"
	"slices"
	"strings"

	"stet/domain/fault"
	"stet/domain/markdown"
	"stet/domain/transfer/links"
	"stet/domain/transfer/pagefile"
)

// placing is the work of one pass on the files that are no page's.
type placing struct {
	*Mirror
	moved    map[string]string // by a stray's path, the page whose file it was
	unpaired map[string]string // the pages without a file, by wanted path and by parent and title
}

func titleKey(parentID, title string) string { return parentID + "\n" + pagefile.Fold(title) }

// pushPlaces finds the page of each stray: the one that it was moved from, one that has no file yet, or a new one.
func (m *Mirror) pushPlaces(ctx context.Context) error {
	names := slices.DeleteFunc(slices.Collect(maps.Keys(m.strays)), func(name string) bool { return m.held[name] })
	if len(names) == 0 || slices.ContainsFunc(names, func(name string) bool { return !m.waited(m.strays[name].seen, quietNew) }) {
		return nil
	}
	slices.SortFunc(names, func(a, b string) int { return cmp.Or(depthOf(a)-depthOf(b), cmp.Compare(a, b)) })
	p := placing{m, m.findMoves(names), map[string]string{}}
	for _, id := range slices.Backward(m.order) {
		if page := m.tree[id]; m.entries[id] == nil {
			p.unpaired[m.wanted[id]], p.unpaired[titleKey(page.ParentID, page.Title)] = id, id
		}
	}
	for _, name := range names {
		if f := m.strays[name]; f != nil {
			if err := m.settle(name, p.place(ctx, f)); err != nil {
				return err
			}
		}
	}
	return nil
}

func (p placing) place(ctx context.Context, f *file) error {
	if f.bad != nil {
		return f.bad
	}
	old := p.entries[p.moved[f.path]]
	parentID, err := p.pageOf(ctx, path.Dir(f.path), old)
	if err == nil && old != nil {
		err = p.move(ctx, old, f, parentID)
	} else if err == nil {
		err = p.create(ctx, f, parentID)
	}
	if err == nil {
		delete(p.strays, f.path)
	}
	return err
}

// pageOf returns the page that a folder stands for. One without a file gets one. child is a page that was moved into it, or nil.
func (p placing) pageOf(ctx context.Context, folder string, child *entry) (string, error) {
	if folder == "." {
		return p.state.PageID, nil
	}
	for _, extension := range []string{".md", ".MD", ".markdown", ".Md", ".MARKDOWN"} {
		if e := p.byPath[folder+extension]; e != nil {
			return e.ID, nil
		}
	}
	name := folder + ".md"
	if p.strays[name] != nil {
		return "", fault.New(fault.InvalidRequest, "its parent, %s, is not in step", name)
	}
	var err error
	if renamed := p.renamedParent(child); renamed != nil {
		p.moved[name], err = renamed.ID, p.disk.move(renamed.Path, name)
	} else {
		err = p.disk.create(name, strings.NewReader(""))
	}
	if err == nil {
		if p.strays[name], err = p.disk.read(name); err != nil {
			delete(p.strays, name)
		}
	}
	if err == nil {
		err = p.place(ctx, p.strays[name])
	}
	if err != nil {
		return "", err
	}
	return p.byPath[name].ID, nil
}

// renamedParent returns the page whose folder, but not its file, was renamed with a child in it.
func (p placing) renamedParent(child *entry) *entry {
	if child == nil {
		return nil
	}
	parent := p.entries[child.ParentID]
	if _, err := p.disk.root.Lstat(path.Dir(child.Path)); !isAbsent(err) || parent == nil || p.isBusy(parent) ||
		pagefile.Stem(parent.Path) != path.Dir(child.Path) {
		return nil
	}
	return parent
}

// move renames and moves a page as its file was. If that is refused, arrange puts the file back.
func (p placing) move(ctx context.Context, old *entry, f *file, parentID string) error {
	after := old.clone()
	if after.Path = f.path; old.ID != p.state.PageID {
		after.ParentID = parentID
	}
	if title := pagefile.Named(pagefile.Stem(f.path)); title != pagefile.Named(pagefile.Stem(old.Path)) {
		after.Title = title
	}
	var calls []call
	if page := p.tree[old.ID]; p.wanted[old.ID] == f.path {
		after.Title, after.ParentID = page.Title, page.ParentID
	} else if after.Title != old.Title {
		calls = append(calls, call{"operation": "rename_document", "document_id": old.ID, "title": after.Title})
	}
	if after.ParentID != old.ParentID && after.ParentID != p.tree[old.ID].ParentID {
		calls = append(calls, call{"operation": "move_document", "document_id": old.ID, "parent_id": parentID, "unless_exposed": true})
	}
	for _, c := range calls {
		err := p.send(ctx, write{Call: c, Did: old.Path + ": moved to " + f.path}, old.ID, parentID)
		if isRefusal(err) {
			p.say("%s: cannot be moved to %s, and is put back: %v", old.Path, f.path, err)
		} else if err != nil {
			return err
		}
	}
	if delete(p.missing, old.ID); f.hash != old.Hash {
		p.saved[old.ID] = f
	}
	return p.keep(after)
}

func (p placing) create(ctx context.Context, f *file, parentID string) error {
	page, err := markdown.Parse(f.text)
	if err != nil {
		return err
	}
	title := cmp.Or(pagefile.Title(page), pagefile.Named(pagefile.Stem(f.path)))
	e := &entry{Path: f.path, Title: title, ParentID: parentID, Text: f.text, Hash: f.hash, Links: map[string]link{}, Files: map[string]stamp{}}
	for _, id := range []string{p.unpaired[f.path], p.unpaired[titleKey(parentID, title)]} {
		if id != "" && p.entries[id] == nil {
			return p.adopt(ctx, e, id)
		}
	}
	_, content, err := p.withAddresses(ctx, e, "", f.text)
	if err != nil {
		return err
	}
	c := call{"operation": "create", "title": title, "content": content, "parent_id": parentID}
	return p.send(ctx, write{Call: c, After: e, Did: f.path + ": made a page"}, parentID)
}

// adopt pairs a file with the page that it stands for, as in a fresh clone. With no text that both come from, any difference is a conflict.
func (p placing) adopt(ctx context.Context, e *entry, id string) error {
	e.ID, e.Title, e.ParentID = id, p.tree[id].Title, p.tree[id].ParentID
	page, _, err := p.fetch(ctx, id)
	if err == nil {
		e.Fragments = links.FragmentsOf(page)
		page, err = p.withPaths(ctx, e, page)
	}
	if err == nil && strings.TrimSpace(e.Text) != "" && markdown.Update(e.Text, page) != e.Text {
		err = p.keepAside(e.Path, e.Text, "Stet has this page with other content, and the file now shows that")
	}
	if err != nil {
		return err
	}
	p.stale[id] = true
	return p.keep(e)
}
