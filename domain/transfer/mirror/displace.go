package mirror

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"time"
)

// A file is never overwritten or removed, only moved here. A save that came between the mirror's
// last look and its write is then in this folder, as is one through a handle that was open already.
const (
	displacedFolder = stateFolder + "/displaced"
	linger          = 5 * time.Second
)

// displaced is such a file. Its name says all this, so that a kill loses none of it.
type displaced struct {
	pageID string
	at     int64  // in nanoseconds
	hashes string // of what it should hold, and of what took its place
	was    *entry // nil after a restart, when the page's entry still knows that text
}

func (f displaced) path() string {
	return fmt.Sprintf("%s/%s %d %s", displacedFolder, f.pageID, f.at, f.hashes)
}

func (d *disk) findDisplaced() error {
	listed, err := fs.ReadDir(d.root.FS(), displacedFolder)
	for _, item := range listed {
		var f displaced
		if _, err := fmt.Sscan(item.Name(), &f.pageID, &f.at, &f.hashes); err == nil {
			d.displaced = append(d.displaced, f)
		}
	}
	return err
}

func (d *disk) place(e *entry, hashes string) string {
	f := displaced{e.ID, time.Now().UnixNano(), hashes, e}
	d.displaced = append(d.displaced, f)
	return f.path()
}

// remove takes away an entry's file.
func (d *disk) remove(e *entry) error {
	if err := d.root.Rename(e.Path, d.place(e, e.Hash)); err != nil && !isAbsent(err) {
		return err
	}
	d.prune(e.Path)
	return nil
}

// replace exchanges an entry's file for one with another text, in one step.
func (d *disk) replace(e *entry, text string, mode fs.FileMode) error {
	staged, err := d.stage(strings.NewReader(text))
	if err != nil {
		return err
	}
	aside := d.place(e, e.Hash+"+"+hashOf([]byte(text)))
	if err := errors.Join(d.root.Chmod(staged, mode), d.root.Rename(staged, aside)); err != nil {
		return err
	}
	if err = d.rename(aside, e.Path, exchange); !errors.Is(err, errors.ErrUnsupported) {
		return err
	}
	if err := d.root.Rename(e.Path, d.place(e, e.Hash)); err != nil {
		return err
	}
	return d.move(aside, e.Path)
}

// sweep pushes the saves that landed in displaced files, and removes those that have lingered untouched.
func (m *Mirror) sweep(ctx context.Context) error {
	if !m.once && time.Since(m.swept) < pace {
		return nil
	}
	m.swept = time.Now()
	for _, d := range slices.Clone(m.disk.displaced) {
		f, err := m.disk.read(d.path())
		untouched := err == nil && strings.Contains(d.hashes, f.hash)
		switch {
		case isAbsent(err):
		case untouched && time.Since(time.Unix(0, d.at)) < linger, err == nil && !m.hasSettled(f, f.modified):
			continue
		case !untouched:
			if err := m.rescue(ctx, d, f, err); err != nil {
				return err
			}
		}
		if err := m.disk.root.Remove(d.path()); err != nil && !isAbsent(err) {
			return err
		}
		m.disk.displaced = slices.DeleteFunc(m.disk.displaced, func(other displaced) bool { return other == d })
	}
	return nil
}

// rescue merges a late save like any other. One that cannot be merged is put back in sight.
func (m *Mirror) rescue(ctx context.Context, d displaced, f *file, err error) error {
	e, near := m.entries[d.pageID], d.pageID+".md"
	if e != nil {
		if near = e.Path; err == nil {
			err = m.pushLate(ctx, e, cmp.Or(d.was, e), f)
		}
		if causeInFile(err) == nil {
			return err
		}
	}
	return m.moveAside(d.path(), near, "it was saved while the mirror replaced it")
}
