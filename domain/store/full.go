package store

import (
	"errors"
	"syscall"

	"github.com/mattn/go-sqlite3"
)

// IsFull reports whether a write failed for want of room. That is no refusal:
// the same write will succeed later, so whoever holds it must keep it.
func IsFull(err error) bool {
	if failure, ok := errors.AsType[sqlite3.Error](err); ok {
		return failure.Code == sqlite3.ErrFull || IsFull(failure.SystemErrno)
	}
	return errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT)
}

// FreeSpace is how many more bytes the disk of a folder takes.
func FreeSpace(folder string) (int64, error) {
	var disk syscall.Statfs_t
	err := syscall.Statfs(folder, &disk)
	return int64(disk.Bavail) * int64(disk.Bsize), err //nolint:unconvert // their types differ between systems
}
