package store

import (
	"context"
	"database/sql"
	"errors"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
)

// OpenCache opens a second database beside this one, for what can be made again
// from it. It has a writer of its own, so nobody waits for it, and a crash may
// cost it its last writes. One that is damaged or of another format starts empty.
func (db *DB) OpenCache(ctx context.Context, name, format, schema string) (*DB, error) {
	const settings = "_sync=NORMAL"
	path := filepath.Join(db.dir, name)
	if _, err := os.Stat(path); err == nil {
		cache, err := open(ctx, db.dir, name, settings, func(ctx context.Context, writer *sql.DB) error {
			return writer.QueryRowContext(ctx, `SELECT name FROM format WHERE name = ?`, format).Scan(new(string))
		})
		if err == nil || ctx.Err() != nil {
			return cache, err
		}
		slog.Info("making a cache anew", "file", name, "cause", err)
	}
	if err := removeCache(path); err != nil {
		return nil, err
	}
	return open(ctx, db.dir, name, settings, func(ctx context.Context, writer *sql.DB) error {
		_, err := writer.ExecContext(ctx, schema+`; CREATE TABLE format AS SELECT ? AS name`, format)
		return err
	})
}

func removeCache(path string) error {
	for _, suffix := range []string{"-wal", "-shm", ""} {
		if err := os.Remove(path + suffix); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}
