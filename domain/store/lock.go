package store

import (
	"errors"
	"fmt"
	"os"
	"syscall"
)

// ErrInUse says that another process has locked the data folder.
var ErrInUse = errors.New("another Stet is using it")

// Lock makes a data folder this process's own until unlock, or until the process ends in any way. Two
// servers would each hand out the same versions. Commands that only add rows or read need no lock.
func Lock(dir string) (unlock func(), err error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, fmt.Errorf("making the data folder: %w", err)
	}
	folder, err := os.Open(dir)
	if err != nil {
		return nil, err
	}
	unlock = func() { _ = folder.Close() }
	if err = syscall.Flock(int(folder.Fd()), syscall.LOCK_EX|syscall.LOCK_NB); errors.Is(err, syscall.EWOULDBLOCK) {
		err = fmt.Errorf("%w; stop that one first, or choose another folder with --data", ErrInUse)
	}
	if err != nil {
		unlock()
		return nil, fmt.Errorf("the data folder %s cannot be locked: %w", dir, err)
	}
	return unlock, nil
}
