package store

import (
	"context"
	"database/sql"
	"embed"
	"fmt"
	"io/fs"
	"log/slog"
	"path/filepath"

	"github.com/pressly/goose/v3"
)

//go:embed migrations
var embedded embed.FS

var migrations, _ = fs.Sub(embedded, "migrations") // it fails only for a malformed name

// migrate brings a database to the format of the last of steps. keep is called before one that is in use is changed.
func migrate(ctx context.Context, db *sql.DB, steps fs.FS, keep func(format int64) error) error {
	provider, err := goose.NewProvider(goose.DialectSQLite3, db, steps)
	if err != nil {
		return err
	}
	stored, known, err := provider.GetVersions(ctx)
	switch {
	case err != nil:
		return err
	case stored > known:
		return fmt.Errorf("it has format %d and this Stet knows only %d; use the newer release that wrote it", stored, known)
	case stored > 0 && stored < known:
		if err := keep(stored); err != nil {
			return fmt.Errorf("its format must be raised from %d to %d, but %w", stored, known, err)
		}
	}
	_, err = provider.Up(ctx)
	return err
}

func keepBeforeMigration(ctx context.Context, dir string, format int64) error {
	path := filepath.Join(dir, BackupsFolder, fmt.Sprintf("format-%d.zip", format))
	if _, err := Backup(ctx, dir, path); err != nil {
		return fmt.Errorf("the backup that comes first failed: %w", err)
	}
	slog.Info("backed up before a migration", "file", path)
	return nil
}

// Format is the number of the last migration that a database has had.
func (db *DB) Format(ctx context.Context) (int, error) {
	return One(ctx, db, nil, Column[int], `SELECT MAX(version_id) FROM goose_db_version`)
}
