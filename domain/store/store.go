// Package store owns the data folder: the database with its connections,
// migrations and transactions, and files named by their hash.
// Each other package keeps its own SQL beside its logic.
//
// It imports nothing of Stet's.
package store

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"sync/atomic"

	_ "github.com/mattn/go-sqlite3" // the driver
	"github.com/pressly/goose/v3"
)

//go:embed migrations
var migrations embed.FS

// DB is one writer beside a pool of readers.
type DB struct {
	dir     string
	readers *sql.DB
	writer  *sql.DB

	closing sync.RWMutex
	closed  bool
	jobs    chan job
	stopped chan struct{}

	listener atomic.Pointer[func(News)]
	rights   atomic.Pointer[chan struct{}]
}

// Open opens the database in a data folder, making and migrating both as needed.
func Open(ctx context.Context, dir string) (*DB, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, fmt.Errorf("making the data folder: %w", err)
	}
	return open(ctx, dir, "stet.db", "_sync=FULL&_foreign_keys=on", migrate)
}

func open(ctx context.Context, dir, name, settings string, prepare func(context.Context, *sql.DB) error) (db *DB, err error) {
	file := url.URL{Scheme: "file", Path: filepath.Join(dir, name)}
	dsn := file.String() + "?_journal=WAL&_busy_timeout=10000&" + settings

	db = &DB{dir: dir, jobs: make(chan job, maxGroup), stopped: make(chan struct{})}
	db.renewRights()
	if db.writer, err = sql.Open("sqlite3", dsn+"&_txlock=immediate"); err != nil {
		return nil, err
	}
	db.writer.SetMaxOpenConns(1)
	makePrivate(filepath.Join(dir, name))
	if err := prepare(ctx, db.writer); err != nil {
		return nil, errors.Join(fmt.Errorf("opening the database in %s: %w", dir, err), db.writer.Close())
	}
	conn, err := db.writer.Conn(ctx)
	if err != nil {
		return nil, errors.Join(err, db.writer.Close())
	}
	if db.readers, err = sql.Open("sqlite3", dsn+"&_query_only=on&_stmt_cache_size=64"); err != nil {
		return nil, errors.Join(err, db.writer.Close())
	}
	db.readers.SetMaxOpenConns(2 * runtime.GOMAXPROCS(0))
	db.readers.SetMaxIdleConns(2 * runtime.GOMAXPROCS(0))
	go db.write(&Tx{conn: conn, statements: map[string]*sql.Stmt{}})
	return db, nil
}

func migrate(ctx context.Context, db *sql.DB) error {
	files, err := fs.Sub(migrations, "migrations")
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(goose.DialectSQLite3, db, files)
	if err != nil {
		return err
	}
	if _, err := provider.Up(ctx); err != nil {
		return err
	}
	stored, known, err := provider.GetVersions(ctx)
	if err == nil && stored > known {
		return fmt.Errorf("it has format %d and this Stet knows only %d; use the newer release that wrote it", stored, known)
	}
	return err
}

// Close finishes the writes that are queued.
func (db *DB) Close() error {
	db.closing.Lock()
	if !db.closed {
		db.closed = true
		close(db.jobs)
	}
	db.closing.Unlock()
	<-db.stopped
	return errors.Join(db.readers.Close(), db.writer.Close())
}

// Query reads from the pool.
func (db *DB) Query(ctx context.Context, query string, args ...any) (*sql.Rows, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	// The driver starts a goroutine for every row that it might have to interrupt.
	return db.readers.QueryContext(context.WithoutCancel(ctx), query, args...)
}
