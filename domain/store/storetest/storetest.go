// Package storetest gives each test a place for its data: on the PostgreSQL server that
// STET_TEST_DATABASE names, or else in SQLite. postgres.sh runs such a server.
package storetest

import (
	"context"
	"net/url"
	"os"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"

	"stet/domain/store"
)

var server = os.Getenv("STET_TEST_DATABASE")

// Place returns an empty place, which is removed when the test ends.
func Place(t testing.TB) store.Place {
	t.Helper()
	if server == "" {
		return store.Place{Dir: t.TempDir()}
	}
	return Postgres(t)
}

// OnlySQLite skips, on PostgreSQL, a test of what a data folder or a lone server does.
func OnlySQLite(t testing.TB) {
	t.Helper()
	if server != "" {
		t.Skip("it is a test of SQLite")
	}
}

// Postgres is Place for a test of PostgreSQL alone, which is skipped without one.
func Postgres(t testing.TB) store.Place {
	t.Helper()
	if server == "" {
		t.Skip("it needs PostgreSQL; run make test-postgres")
	}
	address, err := url.Parse(server)
	if err != nil {
		t.Fatal(err)
	}
	name := "stet_" + strings.ToLower(store.NewID())
	Admin(t, `CREATE DATABASE `+name)
	t.Cleanup(func() { Admin(t, `DROP DATABASE `+name+` WITH (FORCE)`) })
	address.Path = "/" + name
	return store.Place{Dir: t.TempDir(), Database: address.String()}
}

// Admin runs a statement on the PostgreSQL server, outside the tests' databases.
func Admin(t testing.TB, statement string) {
	t.Helper()
	ctx := context.Background()
	conn, err := pgx.Connect(ctx, server)
	if err == nil {
		_, err = conn.Exec(ctx, statement)
		_ = conn.Close(ctx)
	}
	if err != nil {
		t.Fatal(err)
	}
}
