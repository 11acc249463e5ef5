package store

import (
	"database/sql/driver"
	"errors"
	"fmt"
	"io"
	"net"
	"syscall"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/mattn/go-sqlite3"
)

// IsFull reports whether a write failed for want of room. That is no refusal:
// the same write will succeed later, so whoever holds it must keep it.
func IsFull(err error) bool {
	if failure, ok := errors.AsType[sqlite3.Error](err); ok {
		return failure.Code == sqlite3.ErrFull || IsFull(failure.SystemErrno)
	}
	if failure, ok := errors.AsType[*pgconn.PgError](err); ok {
		return failure.Code == "53100"
	}
	return errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT)
}

var errBroken = errors.New("the connection to PostgreSQL broke")

// explain marks an error that ended its connection.
func (pg *postgres) explain(err error) error {
	if pg == nil || err == nil || IsUnreachable(err) {
		return err
	}
	failure, answered := errors.AsType[*pgconn.PgError](err)
	_, cutOff := errors.AsType[net.Error](err)
	if answered && failure.SeverityUnlocalized == "FATAL" || cutOff || errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, driver.ErrBadConn) {
		return fmt.Errorf("%w: %w", errBroken, err)
	}
	return err
}

// IsUnreachable reports whether PostgreSQL refused a connection, or ended one. That is no refusal either.
func IsUnreachable(err error) bool {
	_, refused := errors.AsType[*pgconn.ConnectError](err)
	return refused || errors.Is(err, errBroken)
}

// FreeSpace is how many more bytes the disk of a folder takes.
func FreeSpace(folder string) (int64, error) {
	var disk syscall.Statfs_t
	err := syscall.Statfs(folder, &disk)
	return int64(disk.Bavail) * int64(disk.Bsize), err //nolint:unconvert // their types differ between systems
}
