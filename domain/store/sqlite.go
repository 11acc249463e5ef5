package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"runtime"

	"github.com/mattn/go-sqlite3"
)

const databaseFile = "stet.db"

// writerDriver sets what an address cannot. On macOS a commit outlasts a power cut only with fullfsync.
// A write-ahead log keeps the size of the largest burst that it ever took, unless it is given a limit.
const writerDriver = "sqlite3 writer"

func init() {
	sql.Register(writerDriver, &sqlite3.SQLiteDriver{ConnectHook: func(conn *sqlite3.SQLiteConn) error {
		_, err := conn.Exec(`PRAGMA fullfsync = ON; PRAGMA journal_size_limit = 67108864`, nil)
		return err
	}})
}

// openFolder opens the database of a data folder. keep is called before a migration changes it.
func openFolder(ctx context.Context, dir string, keep func(format int64) error) (*DB, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	if err := checkFolder(dir); err != nil {
		return nil, err
	}
	stored, err := openFiles(ctx, Place{Dir: dir})
	if err != nil {
		return nil, fmt.Errorf("making the data folder: %w", err)
	}
	db, err := openSQLite(ctx, dir, databaseFile, "_sync=FULL&_foreign_keys=on", func(ctx context.Context, db *sql.DB) error {
		return migrate(ctx, db, false, keep)
	})
	if err != nil {
		return nil, errors.Join(err, stored.close())
	}
	db.files = stored
	return db, nil
}

func address(dir, name string) string {
	return (&url.URL{Scheme: "file", Path: filepath.Join(dir, name), OmitHost: true}).String() + "?_busy_timeout=10000"
}

func openSQLite(ctx context.Context, dir, name, settings string, prepare func(context.Context, *sql.DB) error) (*DB, error) {
	dsn := address(dir, name) + "&_journal=WAL&" + settings
	writer, err := sql.Open(writerDriver, dsn+"&_txlock=immediate")
	if err != nil {
		return nil, err
	}
	writer.SetMaxOpenConns(1)
	makePrivate(filepath.Join(dir, name))
	if err := prepare(ctx, writer); err != nil {
		return nil, errors.Join(fmt.Errorf("opening the database in %s: %w", dir, err), writer.Close())
	}
	readers, err := sql.Open("sqlite3", dsn+"&_query_only=on&_stmt_cache_size=64")
	if err != nil {
		return nil, errors.Join(err, writer.Close())
	}
	readers.SetMaxOpenConns(2 * runtime.GOMAXPROCS(0))
	readers.SetMaxIdleConns(2 * runtime.GOMAXPROCS(0))
	return newDB(dir, writer, readers, nil), nil
}

// makePrivate makes a database's file before SQLite does, which would let others read it and its journals.
// It never opens one that exists: closing that would drop the locks that this process holds on it.
func makePrivate(path string) {
	if file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL, 0o600); err == nil { // SQLite reports what else is wrong
		_ = file.Close()
		handOver(path, filepath.Dir(path))
	}
}
