package store

import (
	"context"
	"errors"
	"log/slog"
	"runtime"
	"strconv"

	"stet/domain/fault"
)

// maxGroup is how many writes may share one transaction, and so one fsync.
const maxGroup = 256

var errClosed = errors.New("the database is closed")

type job struct {
	write func(*Tx) error // nil only to have the signals sent
	done  func(error)
	bare  bool // it runs ahead of its group, in no transaction
}

// Write runs write in a transaction and returns once that is on disk. If write
// fails, nothing of it is kept. It holds the only writer, so it must not wait
// for anything else.
func (db *DB) Write(ctx context.Context, write func(*Tx) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	done := make(chan error, 1)
	db.enqueue(job{write: write, done: func(err error) { done <- err }})
	return <-done
}

// Later queues a write that nobody waits for.
func (db *DB) Later(write func(*Tx) error) {
	db.enqueue(job{write: write, done: func(err error) {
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
	if db.pg == nil {
		// The C library keeps a heap for each thread, and a writer that wandered would leave its peak in all of them.
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
	}
	defer close(db.stopped)
	defer tx.close()
	for next := range db.jobs {
		var group []job
		for {
			if next.bare {
				next.done(next.write(tx))
			} else {
				group = append(group, next)
			}
			if len(group) == maxGroup || len(db.jobs) == 0 {
				break
			}
			next = <-db.jobs
		}
		if len(group) > 0 {
			db.writeGroup(tx, group)
		}
	}
}

func (db *DB) writeGroup(tx *Tx, group []job) {
	failures := make([]error, len(group))
	tx.bulletin, tx.posted = Bulletin{Own: true}, notice{}
	err := tx.commit(group, failures)
	db.Counts.Writes.Add(int64(len(group)))
	if db.Counts.Transactions.Add(1); err != nil {
		db.Counts.Failures.Add(1)
	}
	switch {
	case !tx.bulletin.tells():
	case db.pg == nil:
		db.hearing.tell(tx.bulletin)
	case err == nil:
		// A server hears its own bulletins as it does the others', and so in one order with them.
		_ = db.heed(context.Background(), tx.posted) // the listener tries again
	default:
		_ = db.CatchUp(context.Background()) // it may have been stored all the same
	}
	for i, j := range group {
		if err != nil {
			failures[i] = errors.Join(err, failures[i])
		}
		j.done(failures[i])
	}
}

// commit runs each job inside a savepoint, so that one that fails spares the rest. In SQLite the first
// has none: there is nothing to spare yet, and a savepoint copies each page that a statement touches to a file.
func (tx *Tx) commit(group []job, failures []error) (err error) {
	pg := tx.db.pg
	if pg != nil {
		err = tx.start("BEGIN; SELECT pg_advisory_xact_lock(" + strconv.FormatInt(pg.turn, 10) + "); SAVEPOINT job")
	} else {
		err = tx.start("BEGIN IMMEDIATE")
	}
	defer func() {
		if err != nil && pg != nil {
			tx.close()
		} else if err != nil && tx.conn != nil {
			_ = tx.Exec("ROLLBACK") // SQLite has already done so after some errors
		}
	}()
	if err != nil {
		return err
	}
	used, saved := false, pg != nil
	for i, j := range group {
		if j.write == nil {
			continue
		}
		if used {
			if err := tx.after(saved, "SAVEPOINT job"); err != nil {
				return err
			}
			saved = true
		}
		used = true
		before := tx.bulletin
		if failures[i] = tx.run(j); failures[i] != nil {
			tx.bulletin = before
			// After some errors, such as a full disk, SQLite has dropped the whole transaction.
			if err := tx.undo(saved); err != nil {
				if IsFull(failures[i]) {
					return failures[i]
				}
				return err
			}
		}
	}
	if pg != nil && pg.relay != nil {
		if tx.posted, err = pg.relay.post(tx); err != nil {
			return err
		}
	}
	// PostgreSQL answers COMMIT with no error even if a statement has spoilt the transaction, but not RELEASE.
	return tx.after(saved, "COMMIT")
}

// after runs a statement once the last job's savepoint, if it had one, is released.
func (tx *Tx) after(saved bool, statement string) error {
	if saved {
		return tx.both("RELEASE job", statement)
	}
	return tx.Exec(statement)
}

func (tx *Tx) undo(saved bool) error {
	if saved {
		return tx.Exec("ROLLBACK TO job")
	}
	return tx.both("ROLLBACK", "BEGIN IMMEDIATE")
}

func (tx *Tx) run(j job) (err error) {
	tx.failed = new(error)
	defer func() { tx.failed = nil }()
	defer fault.Catch(&err)
	return j.write(tx)
}
