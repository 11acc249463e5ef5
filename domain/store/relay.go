package store

import (
	"context"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
)

const (
	// A server looks for bulletins this often, even if no notice comes.
	pollEvery = time.Second
	// A server that is cut off for longer than bulletinLife finds a gap.
	bulletinLife = 2 * time.Minute
	// redialAfter is the pause between attempts to connect again.
	redialAfter = 250 * time.Millisecond
)

// relay carries bulletins and signals between servers. Each transaction leaves them in the table
// bulletins; writers take turns, so the rows appear in order. NOTIFY only says that it is time to look.
type relay struct {
	server string

	begun   atomic.Int64 // counts the readings
	reading sync.Mutex
	done    int64 // the last of them that has ended
	failure error // and how
	blind   bool  // the table was found emptied, so there is no row by which to notice the next gap
	last    int64 // the number of the last row that was read

	mu        sync.Mutex
	outbox    []signal
	receivers map[string]func(from string, s signal)
}

type relayed struct {
	Bulletin `json:",inline"`
	Server   string   `json:"server"`
	Signals  []signal `json:"signals,omitempty"`
}

// post leaves a transaction's row, if it has anything to tell. Its number is about the time in microseconds.
func (r *relay) post(tx *Tx) error {
	r.mu.Lock()
	row := relayed{tx.bulletin, r.server, r.outbox}
	r.outbox = nil
	r.mu.Unlock()
	if !row.tells() && len(row.Signals) == 0 {
		return nil
	}
	return tx.Exec(`WITH posted AS (INSERT INTO bulletins SELECT GREATEST(MAX(number) + 1, EXTRACT(epoch FROM clock_timestamp()) * 1e6), ? FROM bulletins)
		SELECT pg_notify('stet', ?)`, JSON(row), r.server)
}

func (b Bulletin) tells() bool { return len(b.News) > 0 || b.Rights }

// join begins to hear the other servers, and to keep this one's locks.
func (db *DB) join(ctx context.Context) (err error) {
	if db.pg.relay.last, err = One(ctx, db, nil, Column[int64], `SELECT COALESCE(MAX(number), 0) FROM bulletins`); err != nil {
		return err
	}
	db.hearing.last = db.pg.relay.last
	ctx, db.pg.stop = context.WithCancel(context.WithoutCancel(ctx))
	db.pg.running.Go(func() { db.listen(ctx) })
	db.pg.running.Go(func() { db.keepHolds(ctx) })
	db.pg.running.Go(func() {
		db.Every(ctx, "prune bulletins", bulletinLife/2, func(ctx context.Context) error {
			return db.Write(ctx, func(tx *Tx) error {
				return tx.Exec(`DELETE FROM bulletins WHERE number < (SELECT MAX(number) FROM bulletins) - ?`, bulletinLife.Microseconds())
			})
		})
	})
	return nil
}

// CatchUp returns once this server has heard of every write that any server had finished. With SQLite it always has.
func (db *DB) CatchUp(ctx context.Context) error {
	if db.pg == nil {
		return nil
	}
	r := db.pg.relay
	before := r.begun.Load()
	r.reading.Lock()
	defer r.reading.Unlock()
	if r.done > before {
		return r.failure
	}
	r.done, r.failure = r.begun.Add(1), db.readBulletins(context.WithoutCancel(ctx))
	return r.failure
}

func (db *DB) readBulletins(ctx context.Context) error {
	r := db.pg.relay
	// The last row that was read is asked for again. If it is gone, so may be others: PostgreSQL empties the table after a crash.
	rows, err := All(ctx, db, func(row *relayed) []any { return []any{&row.Number, JSON(row)} },
		`SELECT number, CASE WHEN number = ? THEN '{}' ELSE body END FROM bulletins WHERE number >= ? ORDER BY number`, r.last, r.last)
	if err != nil {
		return err
	}
	switch {
	case len(rows) > 0 && rows[0].Number == r.last:
		rows = rows[1:]
	case r.last != 0 || r.blind && len(rows) > 0:
		r.last, r.blind = 0, len(rows) == 0
		db.hearing.tell(Bulletin{Gap: true})
	}
	for _, row := range rows {
		r.last, row.Own = row.Number, row.Server == r.server
		if db.hearing.tell(row.Bulletin); !row.Own {
			r.receive(row)
		}
	}
	return nil
}

func (db *DB) listen(ctx context.Context) {
	for warned := false; ctx.Err() == nil; pause(ctx, redialAfter) {
		conn, err := pgx.ConnectConfig(ctx, db.pg.config)
		if err == nil {
			if warned {
				slog.Info("PostgreSQL answers again")
			}
			warned, err = false, db.listenOn(ctx, conn)
			_ = conn.Close(context.WithoutCancel(ctx)) // it is broken, or no longer wanted
		}
		if !warned && ctx.Err() == nil {
			warned = true
			slog.Error("the connection to PostgreSQL was lost, and is being made again", "error", err)
		}
	}
}

func (db *DB) listenOn(ctx context.Context, conn *pgx.Conn) error {
	if _, err := conn.Exec(ctx, `LISTEN stet`); err != nil {
		return err
	}
	for due := time.Now(); ctx.Err() == nil; {
		waiting, cancel := context.WithDeadline(ctx, due)
		notice, err := conn.WaitForNotification(waiting)
		timedOut := waiting.Err() != nil
		if cancel(); err != nil && (!timedOut || conn.IsClosed()) {
			return err
		}
		if notice == nil || notice.Payload != db.pg.relay.server {
			due = time.Now().Add(pollEvery)
			if err := db.CatchUp(ctx); err != nil {
				due = time.Now().Add(redialAfter)
			}
		}
	}
	return nil
}

func pause(ctx context.Context, length time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(length):
	}
}
