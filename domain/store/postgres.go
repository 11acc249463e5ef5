package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"sync"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
)

// maxReaders is how many connections a server reads through, and as many again for its search index.
const maxReaders = 6

// postgres is what a database has when servers share it.
type postgres struct {
	config *pgx.ConnConfig
	// turn names the advisory lock that its writers take in turn, so that a write sees all before it, as in SQLite.
	turn int64
	// reserved counts the reservations of the turn. Only the writer uses it.
	reserved int
	relay    *relay // nil for a cache

	stop    context.CancelFunc
	running sync.WaitGroup
}

// enter connects, and waits until nobody else is migrating or restoring. Nobody begins to until the connection lets go of upkeepLock.
func enter(ctx context.Context, place Place) (*pgx.Conn, error) {
	conn, err := connect(ctx, place.Database)
	if err != nil {
		return nil, err
	}
	if _, err = conn.Exec(ctx, `SELECT pg_advisory_lock($1)`, upkeepLock); err == nil {
		err = checkNotForeign(ctx, conn)
	}
	if err != nil {
		return nil, errors.Join(err, conn.Close(ctx))
	}
	return conn, nil
}

// checkNotForeign keeps migrations out of another program's database. The tables of extensions do not count.
func checkNotForeign(ctx context.Context, conn *pgx.Conn) error {
	var table string
	err := conn.QueryRow(ctx, `
		SELECT COALESCE(MIN(relname), '') FROM pg_class
		WHERE to_regclass('shadows') IS NULL AND relkind = 'r' AND relname <> 'goose_db_version'
			AND relnamespace = (SELECT oid FROM pg_namespace WHERE nspname = current_schema())
			AND NOT EXISTS (SELECT 1 FROM pg_depend WHERE objid = pg_class.oid AND deptype = 'e')`).Scan(&table)
	if table != "" {
		return fmt.Errorf("the database %q holds another program's tables, such as %q; give Stet a database of its own", conn.Config().Database, table)
	}
	return err
}

// checkAlone fails if another Stet shares a lock.
func checkAlone(ctx context.Context, conn *pgx.Conn, lock int64) error {
	var used bool
	err := conn.QueryRow(ctx, `SELECT EXISTS (`+selectLocks+` AND pid <> pg_backend_pid())`, lock).Scan(&used)
	if used {
		return fmt.Errorf("%w; stop every server on the database %q first", ErrInUse, conn.Config().Database)
	}
	return err
}

func openPostgres(ctx context.Context, place Place) (db *DB, err error) {
	conn, err := enter(ctx, place)
	if err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			_ = conn.Close(ctx) // err is the one to report
		}
	}()
	err = migratePostgres(ctx, conn.Config(), func(format int64) error {
		if err := checkAlone(ctx, conn, presenceLock); err != nil {
			return err
		}
		return keepBeforeMigration(ctx, place, format)
	})
	if err != nil {
		return nil, err
	}
	if _, err := conn.Exec(ctx, `SELECT pg_advisory_lock_shared($1), pg_advisory_unlock($2)`, presenceLock, upkeepLock); err != nil {
		return nil, err
	}
	stored, err := openFiles(ctx, place)
	if err != nil {
		return nil, err
	}
	pg := &postgres{config: conn.Config(), turn: lockKey("write"), relay: &relay{server: NewID()}}
	db = pg.open(place.Dir)
	db.files, db.holds.keeper, db.holds.pg, db.holds.shared = stored, conn, pg, []int64{presenceLock}
	if err := db.join(ctx); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return db, nil
}

func migratePostgres(ctx context.Context, config *pgx.ConnConfig, keep func(format int64) error) error {
	db := stdlib.OpenDB(*config)
	defer db.Close()
	if err := migrate(ctx, db, true, keep); err != nil {
		return fmt.Errorf("opening the database %q: %w", config.Database, err)
	}
	return nil
}

func (pg *postgres) open(dir string) *DB {
	pool := func(size, idle int, settings map[string]string) *sql.DB {
		pool := stdlib.OpenDB(*withSettings(pg.config, settings))
		pool.SetMaxOpenConns(size)
		pool.SetMaxIdleConns(idle)
		return pool
	}
	pg.stop = func() {}
	// The writer's connection is never handed out again, as it may hold the turn.
	return newDB(dir, pool(1, 0, map[string]string{"idle_in_transaction_session_timeout": maxTurn}),
		pool(maxReaders, maxReaders, map[string]string{"default_transaction_read_only": "on"}), pg)
}
