// Package store owns the data folder: the database with its connections,
// migrations and transactions, files named by their hash, and backups of both.
// Each other package keeps its own SQL beside its logic.
//
// It may import fault.
package store

import (
	"context"
	"database/sql"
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
)

const databaseFile = "stet.db"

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
	unlock   func() // set if the folder is this process's own

	Counts struct{ Writes, Transactions, Failures atomic.Int64 }
}

// Open opens the database in a data folder, making and migrating both as needed.
// A server may be running on it, but then it is not migrated.
func Open(ctx context.Context, dir string) (*DB, error) {
	unlock := func() {}
	defer func() { unlock() }()
	return openMain(ctx, dir, migrations, func(format int64) error {
		locked, err := Lock(dir)
		if err != nil {
			return err
		}
		unlock = locked
		return keepBeforeMigration(ctx, dir, format)
	})
}

// Own is Open for a server, of which a data folder takes only one.
func Own(ctx context.Context, dir string) (*DB, error) {
	unlock, err := Lock(dir)
	if err != nil {
		return nil, err
	}
	db, err := openMain(ctx, dir, migrations, func(format int64) error { return keepBeforeMigration(ctx, dir, format) })
	if err != nil {
		unlock()
		return nil, err
	}
	db.unlock = unlock
	return db, nil
}

func openMain(ctx context.Context, dir string, steps fs.FS, keep func(format int64) error) (*DB, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, fmt.Errorf("making the data folder: %w", err)
	}
	if err := checkNotRestoring(dir); err != nil {
		return nil, err
	}
	return open(ctx, dir, databaseFile, "_sync=FULL&_foreign_keys=on", func(ctx context.Context, db *sql.DB) error { return migrate(ctx, db, steps, keep) })
}

func address(dir, name string) string {
	return (&url.URL{Scheme: "file", Path: filepath.Join(dir, name), OmitHost: true}).String() + "?_busy_timeout=10000"
}

func open(ctx context.Context, dir, name, settings string, prepare func(context.Context, *sql.DB) error) (db *DB, err error) {
	dsn := address(dir, name) + "&_journal=WAL&" + settings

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

// Close finishes the writes that are queued.
func (db *DB) Close() error {
	db.closing.Lock()
	if !db.closed {
		db.closed = true
		close(db.jobs)
	}
	db.closing.Unlock()
	<-db.stopped
	if db.unlock != nil {
		defer db.unlock()
	}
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
