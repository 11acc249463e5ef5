package mirror

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"strings"

	"github.com/go-json-experiment/json"

	"stet/domain/store"
	"stet/domain/transfer/links"
)

const (
	stateFolder   = ".stet"
	stateFile     = stateFolder + "/mirror.json"
	entriesFolder = stateFolder + "/pages"
)

// state is what is kept of the mirror as a whole.
type state struct {
	WorkspaceID, PageID string
	Shadows             []string // of this agent, as long as they are open
	Unanswered          *write
	RestoredAt          store.Time `json:",omitzero"`
}

// entry is what a page's file held when the two were last in step.
type entry struct {
	ID, Path        string
	Title, ParentID string // that the path stands for
	Version         int    // of the page that was last read
	Proposed        string // the changes under review that it was read with
	Text, Hash      string // the hash is of the bytes, and the text is what they decode to
	Links           map[string]link
	Files           map[string]stamp // of its attachments, by path
	Fragments       map[string]links.Fragment
	Earlier         history
	Overruled       string // the hash of a save that held nothing but an earlier text
}

func (e *entry) clone() *entry {
	copied := *e
	copied.Links, copied.Files = map[string]link{}, map[string]stamp{}
	maps.Copy(copied.Files, e.Files)
	maps.Copy(copied.Links, e.Links)
	return &copied
}

func (m *Mirror) load() error {
	if err := m.read(stateFile, &m.state); err != nil && !isAbsent(err) {
		return err
	}
	if m.state.WorkspaceID != "" && m.PageID != "" && m.PageID != m.state.PageID {
		return fmt.Errorf("%s mirrors other pages already; leave out --page, or choose another folder", m.Dir)
	}
	m.state.PageID = cmp.Or(m.PageID, m.state.PageID)
	listed, err := fs.ReadDir(m.disk.root.FS(), entriesFolder)
	for _, item := range listed {
		e := &entry{}
		if !strings.HasSuffix(item.Name(), ".json") {
			continue
		}
		if err := m.read(entriesFolder+"/"+item.Name(), e); err != nil {
			return err
		}
		m.entries[e.ID], m.byPath[e.Path] = e, e
	}
	return err
}

func (m *Mirror) read(path string, into any) error {
	text, err := m.disk.root.ReadFile(path)
	if err == nil && json.Unmarshal(text, into) != nil {
		return fmt.Errorf("%s is damaged; remove the folder %s, and the mirror will pair files and pages anew", path, stateFolder)
	}
	return err
}

// store fails for good: with a state that cannot be written, no later step is safe.
func (m *Mirror) store(path string, value any) error {
	text, err := json.Marshal(value)
	if err == nil {
		err = m.disk.overwrite(path, text)
	}
	if err != nil {
		return fatalf("the mirror's state cannot be saved: %v", err)
	}
	return nil
}

func (m *Mirror) saveState() error { return m.store(stateFile, m.state) }

func entryFile(id string) string { return entriesFolder + "/" + id + ".json" }

// keep puts an entry in the place of its page's last.
func (m *Mirror) keep(e *entry) error {
	old := m.entries[e.ID]
	if old == nil || old.Path != e.Path {
		m.unarranged, m.relocated, m.folder, m.linkable = true, true, nil, true
	} else if !maps.Equal(old.Fragments, e.Fragments) {
		m.relocated = true
	}
	if old != nil && m.byPath[old.Path] == old {
		delete(m.byPath, old.Path)
	}
	m.entries[e.ID], m.byPath[e.Path] = e, e
	return m.store(entryFile(e.ID), e)
}

func (m *Mirror) forget(e *entry) error {
	delete(m.entries, e.ID)
	delete(m.byPath, e.Path)
	delete(m.missing, e.ID)
	delete(m.saved, e.ID)
	delete(m.troubles, e.Path)
	m.unarranged, m.relocated, m.folder = true, true, nil
	return m.disk.root.Remove(entryFile(e.ID))
}
