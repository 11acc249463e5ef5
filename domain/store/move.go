package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

// Move copies all of a data folder into an empty PostgreSQL database, if check passes it, and returns how many
// rows that took. The folder stays as it is, and no server may be running on it.
func Move(ctx context.Context, to Place, check func(*DB) error) (rows int, err error) {
	if err := CheckData(ctx, Place{Dir: to.Dir}); err != nil {
		return 0, err
	}
	from, err := Own(ctx, Place{Dir: to.Dir})
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, from.Close()) }()
	if err := check(from); err != nil {
		return 0, err
	}
	rows, _, err = fill(ctx, to, from, false)
	return rows, err
}

// fill makes PostgreSQL hold what SQLite does. With replace, what it held is first backed up, to the file aside.
func fill(ctx context.Context, place Place, from *DB, replace bool) (rows int, aside string, err error) {
	conn, err := enter(ctx, place)
	if err != nil {
		return 0, "", err
	}
	defer leave(context.WithoutCancel(ctx), conn)
	if err := checkAlone(ctx, conn, presenceLock); err != nil {
		return 0, "", err
	}
	if err := migratePostgres(ctx, conn.Config(), func(format int64) error { return keepBeforeMigration(ctx, place, format) }); err != nil {
		return 0, "", err
	}
	var hasData bool
	if err := conn.QueryRow(ctx, `SELECT EXISTS (SELECT 1 FROM members)`).Scan(&hasData); err != nil {
		return 0, "", err
	}
	if hasData && !replace {
		return 0, "", fmt.Errorf("nothing was copied into the database %q: %w", conn.Config().Database, ErrHasData)
	}
	if hasData {
		aside = filepath.Join(place.Dir, BackupsFolder, time.Now().UTC().Format("replaced-2006-01-02-")+NewID()+".zip")
		if _, err := Backup(ctx, place, aside); err != nil {
			return 0, "", fmt.Errorf("backing up what the database holds: %w", err)
		}
	}
	// One read, as a command may add a member to the folder meanwhile.
	source, err := from.readers.BeginTx(ctx, nil)
	if err != nil {
		return 0, aside, err
	}
	defer source.Rollback() //nolint:errcheck // it only read
	hashes, err := filesOf(ctx, source)
	if err != nil {
		return 0, aside, err
	}
	mark, err := copyFiles(ctx, from.files, place, hashes)
	if err != nil {
		return 0, aside, fmt.Errorf("copying attachments: %w", err)
	}
	rows, err = copyIn(ctx, source, conn, mark)
	return rows, aside, err
}

// copyFiles passes over files that are missing, which it is the caller's check to name.
func copyFiles(ctx context.Context, from *files, place Place, hashes []string) (mark string, err error) {
	to, err := openFiles(ctx, place)
	if err != nil {
		return "", err
	}
	defer to.close()
	if to.isFolder && sameFolder(from.root, to.root) {
		hashes = nil
	}
	for _, hash := range hashes {
		file, err := from.open(ctx, hash)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err == nil {
			_, _, err = to.put(ctx, file)
			_ = file.Close() // it was only read
		}
		if err != nil {
			return "", err
		}
	}
	return to.mark(ctx)
}

func sameFolder(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}
