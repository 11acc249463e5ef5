package store

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"time"
)

// A backup is unpacked and checked in the one folder, which becomes the other
// while its files take the place of the old ones. Nothing opens a data folder in that state.
const checkingFolder, restoringFolder = "checking", "restoring"

var (
	backedUp = regexp.MustCompile(`^(stet\.db|secret|files/[0-9a-f]{64})$`)
	// replaced is all that belongs to one state of a data folder.
	replaced = []string{databaseFile, databaseFile + "-wal", databaseFile + "-shm", secretFile, filesFolder}
)

// ErrHasData says that a restore would replace a database, and was not told to.
var ErrHasData = errors.New("it already holds data")

// Restore makes a place hold what a backup does, if check passes that. With replace, what it held is kept in
// the data folder, at the path that is returned: as a data folder, or for PostgreSQL as a backup.
func Restore(ctx context.Context, from string, place Place, replace bool, check func(*DB) error) (aside string, err error) {
	archive, err := zip.OpenReader(from)
	if err != nil {
		return "", fmt.Errorf("%s cannot be read as a backup: %w", from, err)
	}
	defer archive.Close()
	dir := place.Dir
	unlock, err := Lock(dir)
	if err != nil {
		return "", err
	}
	defer unlock()
	held := slices.ContainsFunc(replaced, func(name string) bool { return exists(filepath.Join(dir, name)) })
	if place.Database == "" && held && !replace {
		return "", fmt.Errorf("nothing was restored into %s: %w", dir, ErrHasData)
	}

	checking := filepath.Join(dir, checkingFolder)
	if err := os.RemoveAll(checking); err != nil {
		return "", err
	}
	defer os.RemoveAll(checking)
	if err := unpack(ctx, &archive.Reader, checking); err != nil {
		return "", fmt.Errorf("nothing was restored from %s: %w", from, err)
	}
	db, err := openFolder(ctx, checking, func(int64) error { return nil }) // the backup itself is the copy to keep
	if err == nil {
		if err = check(db); err == nil && place.Database != "" {
			_, aside, err = fill(ctx, place, db, replace)
		}
		err = errors.Join(err, db.Close())
	}
	if err != nil {
		return "", fmt.Errorf("nothing was restored from %s: %w", from, err)
	}
	if handOver(checking, dir); place.Database == "" {
		return swapIn(dir, held)
	}
	return aside, adoptSecret(checking, dir)
}

// adoptSecret makes a backup's secret that of a data folder. Another that was there is kept beside it.
func adoptSecret(from, dir string) error {
	brought, err := os.ReadFile(filepath.Join(from, secretFile))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	path := filepath.Join(dir, secretFile)
	if own, absent := os.ReadFile(path); err == nil && absent == nil && !bytes.Equal(own, brought) {
		err = os.Rename(path, path+"-replaced-"+NewID())
	}
	if err != nil {
		return err
	}
	return move(from, dir, []string{secretFile})
}

// swapIn puts what was checked in the place of what a data folder holds.
func swapIn(dir string, held bool) (aside string, err error) {
	checking, restoring := filepath.Join(dir, checkingFolder), filepath.Join(dir, restoringFolder)
	if err := errors.Join(os.RemoveAll(restoring), os.Rename(checking, restoring), syncFolder(dir)); err != nil {
		return "", err
	}
	if held {
		if aside, err = os.MkdirTemp(dir, time.Now().UTC().Format("replaced-2006-01-02-*")); err != nil {
			return "", err
		}
		if err := move(dir, aside, replaced); err != nil {
			return aside, err
		}
	}
	// The index stands on versions that will be given out again.
	if err := removeCache(dir); err != nil {
		return aside, err
	}
	if err := move(restoring, dir, replaced); err != nil {
		return aside, err
	}
	return aside, errors.Join(os.RemoveAll(restoring), syncFolder(dir))
}

// unpack reads each entry to its end, which is where its checksum is compared.
func unpack(ctx context.Context, archive *zip.Reader, into string) error {
	if err := os.MkdirAll(filepath.Join(into, filesFolder), 0o700); err != nil {
		return err
	}
	for _, entry := range archive.File {
		if !backedUp.MatchString(entry.Name) {
			return fmt.Errorf("it is not a file that 'stet backup' wrote: it holds %.80q", entry.Name)
		}
		if free, err := FreeSpace(into); err == nil && entry.UncompressedSize64 > uint64(free) {
			return fmt.Errorf("the disk has no room for the %d MiB of %s", entry.UncompressedSize64>>20, entry.Name)
		}
		err := writeFile(filepath.Join(into, entry.Name), func(file *os.File) error {
			content, err := entry.Open()
			if err != nil {
				return err
			}
			defer content.Close()
			_, err = io.Copy(file, content)
			return errors.Join(err, ctx.Err())
		})
		if err != nil {
			return fmt.Errorf("%s cannot be unpacked: %w", entry.Name, err)
		}
	}
	if sizeOf(filepath.Join(into, databaseFile)) == 0 {
		return errors.New("it is not a file that 'stet backup' wrote: it holds no database")
	}
	return syncFolder(filepath.Join(into, filesFolder))
}

// move takes those of the names that exist from one folder to another.
func move(from, to string, names []string) error {
	for _, name := range names {
		if err := os.Rename(filepath.Join(from, name), filepath.Join(to, name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return errors.Join(syncFolder(to), syncFolder(from))
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return !errors.Is(err, fs.ErrNotExist)
}

// CheckData fails unless Stet has kept data in a place, so that a mistyped one does not pass for an empty one.
func CheckData(ctx context.Context, place Place) error {
	if place.Database != "" {
		conn, err := connectToData(ctx, place.Database)
		if err != nil {
			return err
		}
		return conn.Close(ctx)
	}
	if err := checkFolder(place.Dir); err != nil {
		return err
	}
	if sizeOf(filepath.Join(place.Dir, databaseFile)) == 0 {
		return fmt.Errorf("%s holds no database; name the data folder with --data", place.Dir)
	}
	return nil
}

// checkFolder passes a data folder that is new, or fit to be opened.
func checkFolder(dir string) error {
	database, err := os.Stat(filepath.Join(dir, databaseFile))
	switch {
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("%s cannot be used as a data folder: %w", dir, errors.Unwrap(err))
	case exists(filepath.Join(dir, restoringFolder)):
		return fmt.Errorf("a restore into %s has not finished; if it was cut short, run 'stet restore --replace' again", dir)
	case (err != nil || database.Size() == 0) && exists(filepath.Join(dir, cacheFile)):
		// Starting anew would hide the loss, and daily backups of nothing would push out the good ones.
		return fmt.Errorf("%s has been in use, but its %s is missing or empty; put that back, run 'stet restore', or choose another folder with --data", dir, databaseFile)
	}
	return nil
}
