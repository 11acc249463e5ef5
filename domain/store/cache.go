package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"

	"github.com/jackc/pgx/v5/stdlib"
)

// The cache is a file beside SQLite's, or a schema beside PostgreSQL's.
const cacheFile, cacheSchema = "search.db", "stet_search"

// OpenCache opens a second database beside this one, for what can be made again from it. Its schema is written
// as a migration is. It has a writer of its own, so nobody waits for it, and a crash may cost it its last writes.
// One that is damaged or of another format starts empty.
func (db *DB) OpenCache(ctx context.Context, format, schema string) (*DB, error) {
	check := func(ctx context.Context, cache *sql.DB) error {
		return cache.QueryRowContext(ctx, `SELECT name FROM format WHERE name = $1`, format).Scan(new(string))
	}
	create := func(ctx context.Context, cache *sql.DB, first string) error {
		tx, err := cache.BeginTx(ctx, nil)
		if err != nil {
			return err
		}
		defer tx.Rollback() //nolint:errcheck // it fails after a commit
		if err := runSchema(ctx, tx, first+`CREATE TABLE format (name TEXT NOT NULL);`+schema, db.Shared()); err != nil {
			return err
		}
		if _, err := tx.ExecContext(ctx, `INSERT INTO format VALUES ($1)`, format); err != nil {
			return err
		}
		return tx.Commit()
	}
	if db.Shared() {
		return db.openSharedCache(ctx, check, create)
	}

	const settings = "_sync=NORMAL"
	if exists(filepath.Join(db.dir, cacheFile)) {
		cache, err := openSQLite(ctx, db.dir, cacheFile, settings, check)
		if err == nil || ctx.Err() != nil {
			return cache, err
		}
		slog.Info("making a cache anew", "file", cacheFile, "cause", err)
	}
	if err := removeCache(db.dir); err != nil {
		return nil, err
	}
	return openSQLite(ctx, db.dir, cacheFile, settings, func(ctx context.Context, cache *sql.DB) error { return create(ctx, cache, "") })
}

const dropCache = `DROP SCHEMA IF EXISTS ` + cacheSchema + ` CASCADE;`

func (db *DB) openSharedCache(ctx context.Context, check func(context.Context, *sql.DB) error, create func(context.Context, *sql.DB, string) error) (*DB, error) {
	release, err := db.Reserve() // of two servers that start together, one makes it
	if err != nil {
		return nil, err
	}
	defer release()
	home, err := One(ctx, db, nil, Column[string], `SELECT quote_ident(current_schema())`)
	if err != nil {
		return nil, err
	}
	pg := &postgres{turn: lockKey("write cache"), config: withSettings(db.pg.config, map[string]string{"search_path": cacheSchema + "," + home, "synchronous_commit": "off"})}
	cache := stdlib.OpenDB(*pg.config)
	defer cache.Close()
	if err = check(ctx, cache); errors.Is(err, sql.ErrNoRows) {
		db.holds.mu.Lock()
		err = checkAlone(ctx, db.holds.keeper, cacheLock)
		if db.holds.mu.Unlock(); err != nil {
			return nil, fmt.Errorf("this release makes the search index anew, but %w", err)
		}
		err = create(ctx, cache, dropCache+`CREATE SCHEMA `+cacheSchema+`;`)
	} else if err != nil {
		err = create(ctx, cache, `CREATE SCHEMA `+cacheSchema+`;`)
	}
	if err == nil {
		err = db.holds.share(ctx, cacheLock)
	}
	if err != nil {
		return nil, fmt.Errorf("making the search index: %w", err)
	}
	return pg.open(db.dir), nil
}

func removeCache(dir string) error {
	for _, suffix := range []string{"-wal", "-shm", ""} {
		if err := os.Remove(filepath.Join(dir, cacheFile+suffix)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}
