// Package store owns what is kept: the database, in SQLite or PostgreSQL, with its
// migrations and transactions, files named by their hash, and backups of both. It also carries
// what servers on one database tell each other. Each other package keeps its own SQL beside its logic.
//
// It may import fault.
package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"sync"
	"sync/atomic"
	"time"
)

// Place says where data is kept.
type Place struct {
	Dir      string // the data folder
	Database string // PostgreSQL's address; empty for SQLite in Dir
	Files    string // with Database, a folder or a bucket's address; empty for Dir
}

// DB is one writer beside a pool of readers.
type DB struct {
	dir     string
	readers *sql.DB
	writer  *sql.DB
	files   *files
	// pg is nil for SQLite, which has one server.
	pg *postgres

	closing sync.RWMutex
	closed  bool
	jobs    chan job
	stopped chan struct{}

	hearing hearing
	holds   holds
	unlock  func() // set if the folder is this process's own

	Counts struct{ Writes, Transactions, Failures, Races atomic.Int64 }
}

// Open opens a database, making and migrating it as needed. A server may be running on it, but then it is not migrated.
func Open(ctx context.Context, place Place) (*DB, error) {
	if place.Database != "" {
		return openPostgres(ctx, place)
	}
	unlock := func() {}
	defer func() { unlock() }()
	return openFolder(ctx, place.Dir, func(format int64) error {
		locked, err := Lock(place.Dir)
		if err != nil {
			return err
		}
		unlock = locked
		return keepBeforeMigration(ctx, place, format)
	})
}

// Own is Open for a server. A data folder takes only one; PostgreSQL takes any that have the same files.
func Own(ctx context.Context, place Place) (*DB, error) {
	if place.Database != "" {
		// It still takes the secret, and files on their way in.
		if err := os.MkdirAll(place.Dir, 0o700); err != nil {
			return nil, fmt.Errorf("making the data folder: %w", err)
		}
		db, err := openPostgres(ctx, place)
		if err != nil {
			return nil, err
		}
		if err := db.CheckSameFiles(ctx); err != nil {
			return nil, errors.Join(err, db.Close())
		}
		return db, nil
	}
	unlock, err := Lock(place.Dir)
	if err != nil {
		return nil, err
	}
	db, err := openFolder(ctx, place.Dir, func(format int64) error { return keepBeforeMigration(ctx, place, format) })
	if err != nil {
		unlock()
		return nil, err
	}
	db.unlock = unlock
	return db, nil
}

func newDB(dir string, writer, readers *sql.DB, pg *postgres) *DB {
	db := &DB{dir: dir, writer: writer, readers: readers, pg: pg, jobs: make(chan job, maxGroup), stopped: make(chan struct{})}
	db.hearing.last = time.Now().UnixMicro()
	go db.write(&Tx{db: db})
	return db
}

// Shared reports whether other servers may be using the database.
func (db *DB) Shared() bool { return db.pg != nil }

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
	if db.pg != nil {
		db.pg.stop()
		db.pg.running.Wait()
	}
	return errors.Join(db.readers.Close(), db.writer.Close(), db.files.close())
}

// Query reads from the pool.
func (db *DB) Query(ctx context.Context, query string, args ...any) (*sql.Rows, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	query, args = db.pg.translate(query, args)
	for tries := 0; ; tries++ {
		// To interrupt a query, PostgreSQL's driver drops the connection; and SQLite's takes locks for each row of one that might be.
		rows, err := db.readers.QueryContext(context.WithoutCancel(ctx), query, args...)
		// After PostgreSQL has restarted, each connection of the pool fails once.
		if err = db.pg.explain(err); !errors.Is(err, errBroken) || tries == maxReaders {
			return rows, err
		}
	}
}
