package store

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net"
	"net/url"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
)

// parseDatabase never repeats the address, which may hold a password.
func parseDatabase(database string) (*pgx.ConnConfig, error) {
	u, err := url.Parse(database)
	if err != nil || u.Scheme != "postgres" && u.Scheme != "postgresql" || strings.Count(database, "@") > 1 || strings.Contains(u.Path+u.Fragment, "@") || u.User == nil && strings.Contains(u.RawQuery, "@") {
		return nil, errors.New("--database must be of the form postgres://user:password@host:5432/name, with any of @ / ? # % in the password percent-encoded")
	}
	config, err := pgx.ParseConfig(database)
	if err != nil {
		return nil, fmt.Errorf("--database is not valid: %s", err.Error()[strings.LastIndex(err.Error(), "`: ")+3:])
	}
	if config.ConnectTimeout == 0 {
		config.ConnectTimeout = 10 * time.Second
	}
	// A connection to a host that has vanished ends within half a minute.
	config.DialFunc = (&net.Dialer{Timeout: config.ConnectTimeout, KeepAliveConfig: net.KeepAliveConfig{Enable: true, Idle: 10 * time.Second, Interval: 5 * time.Second, Count: 3}}).DialContext
	return withSettings(config, map[string]string{
		"application_name": "stet", "client_encoding": "UTF8", "synchronous_commit": "on", "default_transaction_isolation": "read committed",
		// Every query is written as loops over indexes, and keeps to that even where statistics lag behind an import.
		"enable_seqscan": "off", "enable_hashjoin": "off", "enable_mergejoin": "off", "jit": "off",
		// A server that has vanished loses its locks.
		"tcp_keepalives_idle": "10", "tcp_keepalives_interval": "5", "tcp_keepalives_count": "3",
	}), nil
}

func withSettings(config *pgx.ConnConfig, settings map[string]string) *pgx.ConnConfig {
	config = config.Copy()
	maps.Copy(config.RuntimeParams, settings)
	return config
}

// connect opens a connection of its own to a database that Stet can use.
func connect(ctx context.Context, database string) (*pgx.Conn, error) {
	config, err := parseDatabase(database)
	if err != nil {
		return nil, err
	}
	conn, err := pgx.ConnectConfig(ctx, config)
	if err != nil {
		return nil, fmt.Errorf("PostgreSQL cannot be reached: %w", err)
	}
	var version int
	var encoding, readOnly string
	err = conn.QueryRow(ctx, `SELECT current_setting('server_version_num')::int, current_setting('server_encoding'), current_setting('transaction_read_only')`).Scan(&version, &encoding, &readOnly)
	switch {
	case err != nil:
	case version < 15_0000:
		err = fmt.Errorf("PostgreSQL is at version %d; Stet needs 15 or later", version/1_0000)
	case encoding != "UTF8":
		err = fmt.Errorf("the database %q has the encoding %s; make one with ENCODING 'UTF8'", config.Database, encoding)
	case readOnly == "on":
		err = fmt.Errorf("the database %q is read-only; name the primary server", config.Database)
	}
	if err != nil {
		return nil, errors.Join(err, conn.Close(ctx))
	}
	return conn, nil
}

// connectToData is connect for a database that Stet has used.
func connectToData(ctx context.Context, database string) (*pgx.Conn, error) {
	conn, err := connect(ctx, database)
	if err != nil {
		return nil, err
	}
	var used bool
	if err = conn.QueryRow(ctx, `SELECT to_regclass('goose_db_version') IS NOT NULL AND to_regclass('shadows') IS NOT NULL`).Scan(&used); err == nil && !used {
		err = fmt.Errorf("the database %q holds no data of Stet's; name the right one with --database", conn.Config().Database)
	}
	if err != nil {
		return nil, errors.Join(err, conn.Close(ctx))
	}
	return conn, nil
}
