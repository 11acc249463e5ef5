package store

import (
	"archive/zip"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// BackupsFolder is where, in the data folder, backups go that nobody gave a place.
const BackupsFolder = "backups"

// spareRoom is what a backup leaves free, so that it is never what stops people from saving.
const spareRoom = 16 << 20

// Saved says what a backup holds.
type Saved struct {
	Path    string
	Size    int64
	Files   int
	Missing int // attachments whose files the data folder did not have
}

// Backup writes all data as it is at one moment to a zip file, whole or
// not at all. It holds up no writer, and takes a database of any format.
func Backup(ctx context.Context, place Place, to string) (saved Saved, err error) {
	if err := CheckData(ctx, place); err != nil {
		return saved, err
	}
	stored, err := openFiles(ctx, place)
	if err != nil {
		return saved, err
	}
	defer stored.close()
	folder := filepath.Dir(to)
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return saved, err
	}
	if err := checkRoom(place.Dir, folder); err != nil {
		return saved, err
	}
	sweep(folder, ".stet-backup-*")
	scratch, err := os.MkdirTemp(folder, ".stet-backup-*")
	if err != nil {
		return saved, err
	}
	defer os.RemoveAll(scratch)
	hashes, err := snapshot(ctx, place, scratch)
	if err != nil {
		return saved, fmt.Errorf("copying the database: %w", err)
	}
	partial := filepath.Join(scratch, "zip")
	err = writeFile(partial, func(file *os.File) error {
		archive := zip.NewWriter(file)
		if err := pack(ctx, archive, inFolder(scratch, databaseFile), databaseFile, zip.Deflate); err != nil {
			return err
		}
		// There is none if the secret is given as a flag.
		if err := pack(ctx, archive, inFolder(place.Dir, secretFile), secretFile, zip.Store); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		for _, hash := range hashes {
			open := func() (io.ReadCloser, error) { return stored.open(ctx, hash) }
			if err := pack(ctx, archive, open, keyOf(hash), zip.Store); errors.Is(err, fs.ErrNotExist) {
				saved.Missing++
			} else if saved.Files++; err != nil {
				return err
			}
		}
		if err := archive.Close(); err != nil {
			return err
		}
		saved.Size, err = file.Seek(0, io.SeekCurrent)
		return err
	})
	// The file that is there may hold the last copy of what is missing.
	if saved.Path = to; saved.Missing > 0 && exists(to) {
		saved.Path = strings.TrimSuffix(to, ".zip") + "-incomplete.zip"
	}
	if err == nil {
		err = os.Rename(partial, saved.Path)
	}
	if err != nil {
		return saved, err
	}
	return saved, syncFolder(folder)
}

// snapshot copies the database within one read, and lists the files that the copy names.
func snapshot(ctx context.Context, place Place, into string) (hashes []string, err error) {
	copied, err := sql.Open("sqlite3", address(into, databaseFile)+"&_stmt_cache_size=4")
	if err != nil {
		return nil, err
	}
	defer copied.Close()
	if place.Database != "" {
		err = snapshotPostgres(ctx, place.Database, copied)
	} else {
		err = snapshotSQLite(ctx, place.Dir, filepath.Join(into, databaseFile))
	}
	if err != nil {
		return nil, err
	}
	return filesOf(ctx, copied)
}

func snapshotSQLite(ctx context.Context, dir, to string) error {
	source, err := sql.Open("sqlite3", address(dir, databaseFile)+"&mode=rw")
	if err != nil {
		return err
	}
	defer source.Close()
	_, err = source.ExecContext(ctx, `VACUUM INTO ?`, to)
	return err
}

func snapshotPostgres(ctx context.Context, database string, to *sql.DB) error {
	source, err := connectToData(ctx, database)
	if err != nil {
		return err
	}
	defer source.Close(ctx)
	return copyOut(ctx, source, to)
}

func inFolder(dir, name string) func() (io.ReadCloser, error) {
	return func() (io.ReadCloser, error) { return os.Open(filepath.Join(dir, name)) }
}

func pack(ctx context.Context, archive *zip.Writer, open func() (io.ReadCloser, error), name string, method uint16) error {
	file, err := open()
	if err != nil {
		return err
	}
	defer file.Close()
	header := &zip.FileHeader{Name: name, Method: method, Modified: time.Now()}
	header.SetMode(0o600)
	entry, err := archive.CreateHeader(header)
	// In pieces, so that a long copy can be stopped.
	for err == nil {
		if err = ctx.Err(); err == nil {
			_, err = io.CopyN(entry, file, 1<<20)
		}
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

// checkRoom allows for the copy of the database, and for a zip file in which nothing shrank.
func checkRoom(dir, target string) error {
	need := spareRoom + 2*(sizeOf(filepath.Join(dir, databaseFile))+sizeOf(filepath.Join(dir, databaseFile+"-wal"))) + sizeOf(filepath.Join(dir, filesFolder))
	free, err := FreeSpace(target)
	if err == nil && free < need {
		return fmt.Errorf("a backup needs %d MiB free in %s, which has %d; make room, or choose another disk", need>>20, target, free>>20)
	}
	return err
}

// sizeOf measures a file or a folder. What cannot be read counts for nothing.
func sizeOf(root string) (size int64) {
	_ = filepath.Walk(root, func(_ string, info fs.FileInfo, err error) error {
		if err == nil {
			size += info.Size()
		}
		return nil
	})
	return size
}
