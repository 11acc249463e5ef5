package store

import (
	"context"
	"log/slog"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/jackc/pgx/v5"
)

// listen keeps a connection open for notices, until ctx ends.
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
		came, err := conn.WaitForNotification(waiting)
		timedOut := waiting.Err() != nil
		if cancel(); err != nil && (!timedOut || conn.IsClosed()) {
			return err
		}
		var n notice
		if came != nil && json.Unmarshal([]byte(came.Payload), &n) == nil {
			err = db.heed(ctx, n)
		} else {
			due, err = time.Now().Add(pollEvery), db.CatchUp(ctx)
		}
		if err != nil {
			due = time.Now().Add(redialAfter)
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
