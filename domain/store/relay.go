package store

import (
	"context"
	"sync"
	"sync/atomic"
	"time"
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
// bulletins; writers take turns, so the rows appear in order. NOTIFY says that there is a new one.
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
	Bulletin `json:",embed"`
	Server   string   `json:"server"`
	Signals  []signal `json:"signals,omitempty"`
}

// notice is a row as NOTIFY repeats it, with the number of the row before. A server that has read that one need not ask for this.
type notice struct {
	After  int64   `json:"after"`
	Number int64   `json:"number"`
	Row    relayed `json:"row"` // empty if it is too long
}

// post leaves a transaction's row, if it has anything to tell. Its number is about the time in microseconds.
func (r *relay) post(tx *Tx) (posted notice, err error) {
	r.mu.Lock()
	posted.Row = relayed{tx.bulletin, r.server, r.outbox}
	r.outbox = nil
	r.mu.Unlock()
	if !posted.Row.tells() && len(posted.Row.Signals) == 0 {
		return posted, nil
	}
	numbers, err := One(context.Background(), tx, nil, func(n *[2]int64) []any { return []any{&n[0], &n[1], new(any)} }, `
		WITH last AS (SELECT COALESCE((SELECT number FROM bulletins ORDER BY number DESC LIMIT 1), 0) AS after),
		posted AS (INSERT INTO bulletins SELECT GREATEST(after + 1, (date_part('epoch', clock_timestamp()) * 1e6)::bigint), ? FROM last RETURNING *)
		SELECT after, number, pg_notify('stet', format('{"after":%s,"number":%s,"row":%s}', after, number, CASE WHEN octet_length(body) < 7900 THEN body ELSE '{}' END))
		FROM last, posted`, JSON(posted.Row))
	posted.After, posted.Number = numbers[0], numbers[1]
	return posted, err
}

// heed passes on a row that has been stored, and any before it.
func (db *DB) heed(ctx context.Context, n notice) error {
	r := db.pg.relay
	r.reading.Lock()
	heard := n.Number <= r.last
	if n.After == r.last && n.Row.Server != "" && !r.blind {
		n.Row.Number, heard = n.Number, true
		db.pass(n.Row)
	}
	if r.reading.Unlock(); heard {
		return nil
	}
	return db.CatchUp(ctx)
}

// pass is called with r.reading held.
func (db *DB) pass(row relayed) {
	r := db.pg.relay
	r.last, row.Own = row.Number, row.Server == r.server
	if db.hearing.tell(row.Bulletin); !row.Own {
		r.receive(row)
	}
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
		db.pass(row)
	}
	return nil
}
