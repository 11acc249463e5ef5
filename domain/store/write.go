package store

import (
	"context"
	"database/sql"
	"errors"
	"log/slog"
	"runtime"

	"stet/domain/fault"
)

// maxGroup is how many writes may share one transaction, and so one fsync.
const maxGroup = 256

var errClosed = errors.New("the database is closed")

type job struct {
	write func(*Tx) error
	done  func(error)
}

// Write runs write in a transaction and returns once that is on disk. If write
// fails, nothing of it is kept. It holds the only writer, so it must not wait
// for anything else.
func (db *DB) Write(ctx context.Context, write func(*Tx) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	done := make(chan error, 1)
	db.enqueue(job{write, func(err error) { done <- err }})
	return <-done
}

// Later queues a write that nobody waits for.
func (db *DB) Later(write func(*Tx) error) {
	db.enqueue(job{write, func(err error) {
		if err != nil {
			slog.Error("a background write failed", "error", err)
		}
	}})
}

func (db *DB) enqueue(j job) {
	db.closing.RLock()
	defer db.closing.RUnlock()
	if db.closed {
		j.done(errClosed)
		return
	}
	db.jobs <- j
}

func (db *DB) write(tx *Tx) {
	// The C library keeps a heap for each thread, and a writer that wandered would leave its peak in all of them.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	defer close(db.stopped)
	defer tx.close()
	for first := range db.jobs {
		group := []job{first}
		for len(group) < maxGroup && len(db.jobs) > 0 {
			group = append(group, <-db.jobs)
		}
		failures := make([]error, len(group))
		err := tx.commit(group, failures)
		db.Counts.Writes.Add(int64(len(group)))
		if db.Counts.Transactions.Add(1); err != nil {
			db.Counts.Failures.Add(1)
		}
		db.tell(tx)
		for i, j := range group {
			if err != nil {
				failures[i] = errors.Join(err, failures[i])
			}
			j.done(failures[i])
		}
	}
}

// Tx is the open transaction of a write.
type Tx struct {
	conn       *sql.Conn
	statements map[string]*sql.Stmt
	news       []News
	recheck    bool
	failed     *error // of the write that is running
}

// commit runs each job inside a savepoint, so that one that fails spares the rest.
func (tx *Tx) commit(group []job, failures []error) (err error) {
	if err := tx.Exec("BEGIN IMMEDIATE"); err != nil {
		return err
	}
	defer func() {
		if err != nil {
			_ = tx.Exec("ROLLBACK") // SQLite has already done so after some errors
		}
	}()
	for i, j := range group {
		if err := tx.Exec("SAVEPOINT job"); err != nil {
			return err
		}
		if failures[i] = tx.run(j); failures[i] != nil {
			// After some errors, such as a full disk, SQLite has dropped the whole transaction.
			if err := tx.Exec("ROLLBACK TO job"); err != nil {
				if IsFull(failures[i]) {
					return failures[i]
				}
				return err
			}
		}
		if err := tx.Exec("RELEASE job"); err != nil {
			return err
		}
	}
	return tx.Exec("COMMIT")
}

func (tx *Tx) run(j job) (err error) {
	tx.failed = new(error)
	defer func() { tx.failed = nil }()
	defer fault.Catch(&err)
	return j.write(tx)
}

// Exec runs a statement.
func (tx *Tx) Exec(query string, args ...any) error {
	_, err := tx.Affect(query, args...)
	return err
}

// Affect runs a statement and counts the rows that it touched. Once one has failed, the write's later
// ones do not run: SQLite may have ended the transaction. So a write may run several and return cmp.Or of them.
func (tx *Tx) Affect(query string, args ...any) (_ int64, err error) {
	if tx.failed != nil {
		if *tx.failed != nil {
			return 0, *tx.failed
		}
		defer func() { *tx.failed = err }()
	}
	statement, err := tx.prepare(query)
	if err != nil {
		return 0, err
	}
	result, err := statement.Exec(args...)
	if err != nil {
		return 0, err
	}
	return result.RowsAffected()
}

// Query reads within the transaction. Others share it, so no one caller's context may interrupt it.
func (tx *Tx) Query(_ context.Context, query string, args ...any) (*sql.Rows, error) {
	statement, err := tx.prepare(query)
	if err != nil {
		return nil, err
	}
	return statement.Query(args...)
}

func (tx *Tx) prepare(query string) (*sql.Stmt, error) {
	if statement := tx.statements[query]; statement != nil {
		return statement, nil
	}
	statement, err := tx.conn.PrepareContext(context.Background(), query)
	if err == nil {
		tx.statements[query] = statement
	}
	return statement, err
}

func (tx *Tx) close() {
	for _, statement := range tx.statements {
		_ = statement.Close()
	}
	_ = tx.conn.Close()
}
