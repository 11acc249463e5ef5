package mirror

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"syscall"

	"stet/domain/store"
)

const partialFolder = stateFolder + "/partial"

// disk is the folder. Every path goes through its root, which follows no link out of it.
type disk struct {
	root      *os.Root
	lock      *os.File
	displaced []displaced
}

func openDisk(dir string) (*disk, error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	d := &disk{root: root}
	if err := d.prepare(); err != nil {
		d.close()
		return nil, fmt.Errorf("cannot mirror into %s: %w", dir, err)
	}
	return d, nil
}

func (d *disk) prepare() (err error) {
	if err := d.root.MkdirAll(stateFolder, 0o700); err != nil {
		return err
	}
	if d.lock, err = d.root.Open(stateFolder); err != nil {
		return err
	}
	if err := syscall.Flock(int(d.lock.Fd()), syscall.LOCK_EX|syscall.LOCK_NB); errors.Is(err, syscall.EWOULDBLOCK) {
		return errors.New("another 'stet mirror' is at work there")
	}
	return errors.Join(d.root.RemoveAll(partialFolder), d.root.MkdirAll(partialFolder, 0o700), d.root.MkdirAll(entriesFolder, 0o700),
		d.root.MkdirAll(displacedFolder, 0o700), d.root.WriteFile(stateFolder+"/.gitignore", []byte("*\n"), 0o666), d.findDisplaced())
}

func (d *disk) close() {
	_ = d.lock.Close() // neither holds unwritten data
	_ = d.root.Close()
}

// check stops the mirror if its folder was removed, moved or unmounted, which says nothing about any page.
func (d *disk) check(context.Context) error {
	held, _ := d.lock.Stat()
	if found, err := os.Stat(path.Join(d.root.Name(), stateFolder)); err != nil || !os.SameFile(held, found) {
		return fatalf("%s has lost its %s folder, as if emptied or unmounted; no page was deleted", d.root.Name(), stateFolder)
	}
	return nil
}

func hashOf(content []byte) string {
	sum := sha256.Sum256(content)
	return hex.EncodeToString(sum[:16])
}

func isAbsent(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}

// stage writes a whole file where nobody looks.
func (d *disk) stage(content io.Reader) (name string, err error) {
	name = path.Join(partialFolder, store.NewID())
	f, err := d.root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return "", err
	}
	_, err = io.Copy(f, content)
	if err = errors.Join(err, f.Sync(), f.Close()); err != nil {
		_ = d.root.Remove(name) // or at the next start
	}
	return name, err
}

// overwrite is for the mirror's own files, which nobody else writes.
func (d *disk) overwrite(name string, content []byte) error {
	staged, err := d.stage(bytes.NewReader(content))
	if err != nil {
		return err
	}
	return d.root.Rename(staged, name)
}

// create writes a new file, and fails if there is one.
func (d *disk) create(name string, content io.Reader) error {
	staged, err := d.stage(content)
	if err != nil {
		return err
	}
	if err = d.move(staged, name); err != nil {
		_ = d.root.Remove(staged) // or at the next start
	}
	return err
}

// move renames a file, and fails if that would replace another.
func (d *disk) move(from, to string) error {
	if err := d.root.MkdirAll(path.Dir(to), 0o777); err != nil {
		return err
	}
	// Where case does not count, a file stands in its own way.
	source, _ := d.root.Lstat(from)
	target, err := d.root.Lstat(to)
	if err == nil && !os.SameFile(source, target) {
		return &fs.PathError{Op: "rename", Path: to, Err: fs.ErrExist}
	}
	if err != nil {
		if err = d.rename(from, to, noReplace); !errors.Is(err, errors.ErrUnsupported) {
			return err
		}
	}
	return d.root.Rename(from, to)
}

// rename is the system's own call, for the flags that package os lacks. Network file systems lack them too.
func (d *disk) rename(from, to string, flags uint) error {
	source, err := d.root.Open(path.Dir(from))
	if err != nil {
		return err
	}
	defer source.Close()
	target, err := d.root.Open(path.Dir(to))
	if err != nil {
		return err
	}
	defer target.Close()
	switch err = renameAt(int(source.Fd()), path.Base(from), int(target.Fd()), path.Base(to), flags); {
	case errors.Is(err, syscall.EINVAL):
		return errors.ErrUnsupported
	case err != nil:
		return &fs.PathError{Op: "rename", Path: to, Err: err}
	}
	return nil
}

// prune removes the folders that a file has left empty.
func (d *disk) prune(name string) {
	for name = path.Dir(name); name != "."; name = path.Dir(name) {
		if info, err := d.root.Lstat(name); err == nil && (!info.IsDir() || d.root.Remove(name) != nil) {
			return
		}
	}
}
