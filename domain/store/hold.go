package store

import (
	"context"
	"hash/fnv"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
)

// Every Stet that has a database open shares presenceLock, and likewise cacheLock. Whoever migrates or restores it has upkeepLock.
var presenceLock, cacheLock, upkeepLock = lockKey("presence"), lockKey("cache"), lockKey("upkeep")

// regainTime is how long servers get to take their locks again once PostgreSQL is back.
const regainTime = 3 * time.Second

const selectLocks = `SELECT 1 FROM pg_locks WHERE locktype = 'advisory' AND granted
	AND database = (SELECT oid FROM pg_database WHERE datname = current_database()) AND (classid::bigint << 32 | objid::bigint) = $1`

func lockKey(name string) int64 {
	sum := fnv.New64a()
	sum.Write([]byte("stet " + name))
	return int64(sum.Sum64() >> 1)
}

// holds are the names that this server holds. In PostgreSQL each is an advisory lock, which ends with its server.
type holds struct {
	mu       sync.Mutex
	names    map[string]bool
	keeper   *pgx.Conn // nil for SQLite
	pg       *postgres
	shared   []int64
	lost     []string // names whose locks have yet to be taken again
	regained time.Time
}

// Hold marks a piece of work as this server's until release. If any server has it already, release is nil.
func (db *DB) Hold(ctx context.Context, name string) (release func(), err error) {
	h, ctx := &db.holds, context.WithoutCancel(ctx)
	h.mu.Lock()
	defer h.mu.Unlock()
	free := !h.names[name]
	if free && h.keeper != nil {
		err = h.ask(ctx, `SELECT pg_try_advisory_lock($1)`, name, &free)
	}
	if err != nil || !free {
		return nil, err
	}
	if h.names == nil {
		h.names = map[string]bool{}
	}
	h.names[name] = true
	return sync.OnceFunc(func() {
		h.mu.Lock()
		defer h.mu.Unlock()
		h.lost = slices.DeleteFunc(h.lost, func(other string) bool { return other == name })
		if delete(h.names, name); h.keeper != nil {
			_, _ = h.keeper.Exec(ctx, `SELECT pg_advisory_unlock($1)`, lockKey(name)) // a connection that has broken has let go already
		}
	}), nil
}

// Held reports whether a server that is alive may have a piece of work.
func (db *DB) Held(ctx context.Context, name string) (held bool, err error) {
	h := &db.holds
	h.mu.Lock()
	defer h.mu.Unlock()
	if held = h.names[name]; !held && h.keeper != nil {
		err = h.ask(context.WithoutCancel(ctx), `SELECT EXISTS (`+selectLocks+`)`, name, &held)
		held = held || time.Since(h.regained) < regainTime
	}
	return held, err
}

// Every runs a job at intervals until ctx ends, on one server at a time.
func (db *DB) Every(ctx context.Context, name string, interval time.Duration, job func(context.Context) error) {
	for pause(ctx, interval); ctx.Err() == nil; pause(ctx, interval) {
		release, err := db.Hold(ctx, name)
		if release != nil {
			err = job(ctx)
			release()
		}
		if err != nil && ctx.Err() == nil && !IsUnreachable(err) {
			slog.Error("a periodic job failed", "job", name, "error", err)
		}
	}
}

func (h *holds) ask(ctx context.Context, query, name string, answer *bool) error {
	err := h.keeper.QueryRow(ctx, query, lockKey(name)).Scan(answer)
	if err != nil && h.keeper.IsClosed() {
		if err = h.regain(ctx); err == nil {
			err = h.keeper.QueryRow(ctx, query, lockKey(name)).Scan(answer)
		}
	}
	return h.pg.explain(err)
}

// regain connects again, and takes the locks that the broken connection had.
func (h *holds) regain(ctx context.Context) error {
	conn, err := pgx.ConnectConfig(ctx, h.keeper.Config())
	if err != nil {
		return err
	}
	if _, err := conn.Exec(ctx, `SELECT pg_advisory_lock_shared(key) FROM unnest($1::bigint[]) key`, h.shared); err != nil {
		_ = conn.Close(ctx) // err is the one to report
		return err
	}
	h.keeper, h.regained, h.lost = conn, time.Now(), slices.Collect(maps.Keys(h.names))
	h.retake(ctx)
	return nil
}

// retake may have to wait until PostgreSQL has noticed that the old connection is gone.
func (h *holds) retake(ctx context.Context) {
	h.lost = slices.DeleteFunc(h.lost, func(name string) (taken bool) {
		_ = h.keeper.QueryRow(ctx, `SELECT pg_try_advisory_lock($1)`, lockKey(name)).Scan(&taken) // it is tried again
		return taken
	})
}

// share takes a lock that any number of servers can have.
func (h *holds) share(ctx context.Context, key int64) error {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.shared = append(h.shared, key)
	_, err := h.keeper.Exec(ctx, `SELECT pg_advisory_lock_shared($1)`, key)
	return err
}

func (db *DB) keepHolds(ctx context.Context) {
	h := &db.holds
	for pause(ctx, pollEvery); ctx.Err() == nil; pause(ctx, pollEvery) {
		h.mu.Lock()
		if h.keeper.Ping(ctx) != nil && h.keeper.IsClosed() {
			_ = h.regain(ctx) // it is tried again, and the listener logs the outage
		}
		h.retake(ctx)
		h.mu.Unlock()
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	leave(context.WithoutCancel(ctx), h.keeper)
}

// leave lets go of a connection's locks before it returns, which closing alone does only a moment later.
func leave(ctx context.Context, conn *pgx.Conn) {
	_, _ = conn.Exec(ctx, `SELECT pg_advisory_unlock_all()`)
	_ = conn.Close(ctx)
}
