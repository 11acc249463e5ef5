package mirror

import (
	"bytes"
	"context"
	"io/fs"
	"path"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"stet/domain/fault"
	"stet/domain/markdown"
	"stet/domain/transfer/layout"
	"stet/domain/transfer/pagefile"
)

// Editors save in steps: they empty a file before they fill it, or rename it away before they write it anew.
const (
	quiet     = 50 * time.Millisecond  // before a file is read
	quietNew  = 300 * time.Millisecond // before a new file becomes a page
	quietGone = time.Second            // before an empty or missing file is taken at its word
)

// files is how the folder differs from the entries.
type files struct {
	touched   map[string]time.Time // paths to look at, with when they were last written
	missing   map[string]time.Time // by page id, since when
	saved     map[string]*file     // by page id
	strays    map[string]*file     // by path: files that are no page's
	linkable  bool                 // a file has come that a link may have been waiting for
	unsettled bool                 // an attachment is being written
	swept     time.Time
}

type file struct {
	path, text, hash string
	mode             fs.FileMode
	modified         time.Time
	seen             time.Time
	bad              error // why it has no text
}

const byteOrderMark = "\uFEFF"

func (d *disk) read(name string) (*file, error) {
	info, err := d.root.Lstat(name)
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, fault.New(fault.InvalidRequest, "it is not a regular file, and the mirror follows no link")
	case info.Size() > markdown.MaxSource:
		return nil, fault.New(fault.TooLarge, "it is larger than %d MiB; split it into pages", markdown.MaxSource>>20)
	}
	raw, err := d.root.ReadFile(name)
	f := &file{path: name, hash: hashOf(raw), mode: info.Mode().Perm(), modified: info.ModTime()}
	if f.text, f.bad = pagefile.Decode(raw); bytes.HasPrefix(raw, []byte(byteOrderMark)) {
		f.text = byteOrderMark + f.text // so that a rewrite keeps it
	}
	return f, err
}

func isHidden(name string) bool {
	return name != "." && slices.ContainsFunc(strings.Split(name, "/"), pagefile.IsHidden)
}

func (m *Mirror) isPageFile(name string) bool {
	_, attached := layout.AttachmentAt(name)
	return m.byPath[name] != nil || pagefile.IsMarkdown(name) && !attached && !isHidden(name) && !conflictName.MatchString(name)
}

// touch notes that something has happened at a path, which may be or have been a folder.
func (m *Mirror) touch(name string, watch func(folder string)) {
	if isHidden(name) {
		return
	}
	info, err := m.disk.root.Lstat(name)
	if m.isPageFile(name) {
		m.touched[name] = time.Now()
	} else if m.linkable = true; err != nil {
		m.touchKnown(name, time.Now())
	}
	if err == nil && info.IsDir() {
		m.walk(name, time.Now(), watch)
	}
}

// touchAll is touch for a folder in which nobody is known to be saving.
func (m *Mirror) touchAll(folder string, watch func(string)) {
	m.linkable = true
	m.walk(folder, time.Time{}, watch)
	m.touchKnown(folder, time.Time{})
}

func (m *Mirror) walk(folder string, at time.Time, watch func(string)) {
	// A folder that cannot be read is passed over here. Its known files fail one by one.
	_ = fs.WalkDir(m.disk.root.FS(), folder, func(name string, item fs.DirEntry, _ error) error {
		switch {
		case item == nil:
		case item.IsDir() && isHidden(name):
			return fs.SkipDir
		case item.IsDir():
			watch(name)
		case m.isPageFile(name):
			m.touched[name] = at
		}
		return nil
	})
}

func (m *Mirror) touchKnown(folder string, at time.Time) {
	within := func(name string) {
		if folder == "." || strings.HasPrefix(name, folder+"/") {
			m.touched[name] = at
		}
	}
	for name := range m.byPath {
		within(name)
	}
	for name := range m.strays {
		within(name)
	}
}

func (m *Mirror) waited(since time.Time, d time.Duration) bool {
	// A time in the future is another machine's clock.
	return m.once || time.Since(since).Abs() >= d
}

func (m *Mirror) hasSettled(f *file, written time.Time) bool {
	return m.waited(written, quiet) && (f.text != "" || m.waited(written, quietGone))
}

// look sorts the touched files into saved, missing and strays.
func (m *Mirror) look(context.Context) error {
	for name, at := range m.touched {
		if !m.waited(at, quiet) {
			continue
		}
		e := m.byPath[name]
		f, err := m.disk.read(name)
		if err == nil && (e == nil || f.hash != e.Hash) && !m.hasSettled(f, f.modified) {
			continue
		}
		delete(m.touched, name)
		delete(m.strays, name)
		delete(m.held, name)
		if e != nil {
			delete(m.saved, e.ID)
			delete(m.missing, e.ID)
		}
		switch {
		case isAbsent(err) && e != nil:
			m.missing[e.ID] = time.Now()
		case isAbsent(err):
			delete(m.troubles, name)
		case err != nil:
			_ = m.settle(name, err) // it is the file's own
		case !utf8.ValidString(name):
			_ = m.settle(name, fault.New(fault.InvalidRequest, "its name is not valid UTF-8; rename it"))
		case e == nil:
			f.seen, m.strays[name] = at, f
		case f.hash != e.Hash:
			m.saved[e.ID] = f
		default:
			delete(m.troubles, name)
		}
	}
	return nil
}

func depthOf(name string) int { return strings.Count(path.Clean(name), "/") }
