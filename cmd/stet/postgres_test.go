package main

import (
	"cmp"
	"io"
	"io/fs"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"testing/fstest"

	"github.com/jackc/pgx/v5"

	"stet/domain/store/storetest"
)

func TestABadDatabaseIsNamedWithoutItsPassword(t *testing.T) {
	t.Parallel()
	p := newProgram(t)
	refused := func(address, cause string) {
		t.Helper()
		if said := p.want(false, cause, "serve", "--addr", "127.0.0.1:0", "--database", address); strings.Contains(said, "hunter") {
			t.Errorf("%s shows its password: %s", address, said)
		}
	}
	for _, address := range []string{"mysql://u:hunter2@127.0.0.1/db", "postgres://u:hunter%zz@127.0.0.1/db", "postgres://u:1/hunter@127.0.0.1/db", "postgres://u:1?hunter@127.0.0.1", "postgres://u:p@hunter@127.0.0.1/db", "password=hunter2"} {
		refused(address, "--database must be of the form")
	}
	refused("postgres://u:hunter2@127.0.0.1/db?sslmode=maybe", "sslmode")
	refused("postgres://u@127.0.0.1/db?password=hunter2&connect_timeout=soon", "connect_timeout")
	refused("postgres://u:hunter2@"+closedAddress()+"/db", "connection refused")
	p.want(false, "--files needs --database", "serve", "--files", "elsewhere")
	if os.Getenv("STET_TEST_DATABASE") == "" {
		return
	}

	address := storetest.Postgres(t).Database
	name := regexp.MustCompile(`stet_\w+`).FindString(address)
	refused(strings.Replace(address, "test-password", "hunter2", 1), "password authentication failed")
	refused(strings.Replace(address, name, "absent", 1), `database "absent" does not exist`)
	refused(address+"&default_transaction_read_only=on", "read-only")
	p.want(false, "holds no data of Stet's", "verify", "--database", address)
	other := sure(pgx.Connect(t.Context(), address))
	sure(other.Exec(t.Context(), `CREATE TABLE invoices ()`))
	sure(0, other.Close(t.Context()))
	refused(address, `another program's tables, such as "invoices"`)
	storetest.Admin(t, `CREATE DATABASE `+name+`_latin ENCODING 'LATIN1' LOCALE_PROVIDER libc LOCALE 'C' TEMPLATE template0`)
	defer storetest.Admin(t, `DROP DATABASE `+name+`_latin`)
	refused(strings.Replace(address, name, name+"_latin", 1), "has the encoding LATIN1")
}

func TestAServerStopsThoughItsDatabaseHangs(t *testing.T) {
	t.Parallel()
	place, p, ctx := storetest.Postgres(t), newProgram(t), t.Context()
	p.serve("--database", place.Database, "--keep-backups", "0")
	other := sure(pgx.Connect(ctx, place.Database))
	defer other.Close(ctx)
	sure(other.Exec(ctx, `BEGIN; LOCK TABLE bulletins`))
	eventually(t, "the server waited for the database", func() (waits bool) {
		sure(0, other.QueryRow(ctx, `SELECT EXISTS (SELECT 1 FROM pg_locks WHERE relation = 'bulletins'::regclass AND NOT granted
			AND database = (SELECT oid FROM pg_database WHERE datname = current_database()))`).Scan(&waits))
		return waits
	})
	sure(0, p.server.Process.Signal(syscall.SIGTERM))
	if log := string(sure(io.ReadAll(p.log))); p.server.Wait() == nil || !strings.Contains(log, "does not answer") {
		t.Errorf("the server ended with %v:\n%s", p.server.ProcessState, log)
	}
}

func closedAddress() string {
	server := httptest.NewServer(nil)
	defer server.Close()
	return server.Listener.Addr().String()
}

func TestDataMovesToPostgreSQLAndBack(t *testing.T) {
	t.Parallel()
	place, p := storetest.Postgres(t), newProgram(t)
	shared := []string{"--database", place.Database, "--files", cmp.Or(os.Getenv("STET_TEST_BUCKET"), place.Dir)}
	onPostgres := func(succeeds bool, words string, args ...string) {
		t.Helper()
		if said := p.want(succeeds, words, append(args, shared...)...); strings.Contains(said, "SDK") {
			t.Errorf("the bucket's library wrote into the output: %s", said)
		}
	}
	picture := strings.Repeat("not really a picture ", 500_000) // enough for an upload in parts
	notes := filepath.Join(p.dir, "notes")
	if err := os.CopyFS(notes, fstest.MapFS{"计划.md": {Data: []byte("发布 ![](a.png)")}, "a.png": {Data: []byte(picture)}}); err != nil {
		t.Fatal(err)
	}
	wantWhole := func(flags ...string) {
		t.Helper()
		p.serve(flags...)
		out := t.TempDir()
		p.want(true, "", "export", out, "--url", p.url, "--token", p.token)
		var found string
		_ = filepath.WalkDir(out, func(path string, _ fs.DirEntry, _ error) error {
			content, _ := os.ReadFile(path)
			found += string(content)
			return nil
		})
		if !strings.Contains(found, picture) || !strings.Contains(found, "发布") {
			t.Errorf("the export holds %.200q", found)
		}
	}
	p.addAna()
	p.serve()
	p.want(true, "", "import", notes, "--url", p.url, "--token", p.token)
	onPostgres(false, "another Stet is using it", "move")
	p.stop()
	onPostgres(true, "All is whole: 1 page, 1 version and 1 attachment", "move")
	onPostgres(false, "already holds data", "move")

	p.want(false, "attachments are not in", "serve", "--addr", "127.0.0.1:0", "--database", place.Database)
	p.want(false, "attachments are not in", "verify", "--database", place.Database, "--data", "elsewhere")
	onPostgres(false, "the same --secret", "serve", "--addr", "127.0.0.1:0", "--data", "new")
	secret := filepath.Join(p.dir, "data", "secret")
	backedUp := sure(os.ReadFile(secret))
	wantWhole(append(shared, "--secret", string(backedUp))...) // with its line end
	onPostgres(true, "Added", "user", "add", "--email", "mei@example.org", "--name", "Mei", "--password-stdin")
	onPostgres(true, "1 attached file", "backup", "all.zip")
	onPostgres(false, "stop every server", "restore", "all.zip", "--replace")
	p.stop()
	onPostgres(false, "pass --replace", "restore", "all.zip")
	sure(0, os.WriteFile(secret, []byte("another"), 0o600))
	onPostgres(true, "What it held is in the backup", "restore", "all.zip", "--replace")
	if now := sure(os.ReadFile(secret)); string(now) != string(backedUp) {
		t.Errorf("the secret is %q, not the backup's", now)
	}
	wantWhole(shared...)
	p.stop()
	p.want(true, "Restored 1 page", "restore", "all.zip", "--data", "back")
	wantWhole("--data", "back")
}
