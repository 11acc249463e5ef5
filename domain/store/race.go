package store

import (
	"context"
	"errors"
)

// maxTurn is how long PostgreSQL lets a silent server keep the others from writing.
const maxTurn = "30s"

// maxTries is far more than honest races take, and keeps a damaged row from holding the turn for ever.
const maxTries = 1000

// ErrRaced rolls back a write that was made from what another has changed since. Retry makes it again.
var ErrRaced = errors.New("another write came first")

// Retry runs an attempt, which reads and then writes, until nobody has come between. From the second
// time on the other servers wait, so that slow work is not beaten again and again by their typists.
func (db *DB) Retry(ctx context.Context, attempt func() error) error {
	if err := attempt(); !errors.Is(err, ErrRaced) {
		return err
	}
	db.Counts.Races.Add(1)
	release, err := db.Reserve()
	if err != nil {
		return err
	}
	defer release()
	for range maxTries {
		if err := db.CatchUp(ctx); err != nil {
			return err
		}
		if err := attempt(); !errors.Is(err, ErrRaced) {
			return err
		}
	}
	return ErrRaced
}

// Reserve keeps the other servers from writing until release. This one's writes go on.
func (db *DB) Reserve() (release func(), err error) {
	pg := db.pg
	if pg == nil {
		return func() {}, nil
	}
	done := make(chan error, 1)
	db.enqueue(job{bare: true, done: func(err error) { done <- err }, write: func(tx *Tx) error {
		err := tx.start(`SELECT set_config('idle_session_timeout', '`+maxTurn+`', false), pg_advisory_lock(?)`, pg.turn)
		if err == nil {
			pg.reserved++
		}
		return err
	}})
	return func() {
		db.enqueue(job{bare: true, done: func(error) {}, write: func(tx *Tx) error {
			timeout := maxTurn
			if pg.reserved--; pg.reserved == 0 {
				timeout = "0"
			}
			// A connection that has broken has let go already.
			if tx.conn != nil && tx.Exec(`SELECT set_config('idle_session_timeout', ?, false), pg_advisory_unlock(?)`, timeout, pg.turn) != nil {
				tx.close()
			}
			return nil
		}})
	}, <-done
}
