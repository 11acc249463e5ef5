package store_test

import (
	"errors"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"stet/domain/store"
	"stet/domain/store/storetest"
)

func own(t *testing.T, place store.Place) *store.DB {
	t.Helper()
	db, err := store.Own(t.Context(), place)
	if err != nil {
		t.Error(err)
		return nil
	}
	t.Cleanup(func() { _ = db.Close() })
	return db
}

func TestServersThatStartTogetherMigrateOnceAndWriteInTurn(t *testing.T) {
	place, ctx := storetest.Postgres(t), t.Context()
	var all sync.WaitGroup
	for range 3 {
		all.Go(func() {
			db := own(t, place)
			for i := 0; i < 30 && db != nil; i++ {
				// Each counts the rows before it, so two at once would give out one id.
				err := db.Write(ctx, func(tx *store.Tx) error {
					return tx.Exec(`INSERT INTO workspaces SELECT CAST(COUNT(*) AS TEXT), ?, 0 FROM workspaces`, "NUL \x00, bad \xff, '?'")
				})
				if err != nil {
					t.Error(err)
				}
			}
		})
	}
	all.Wait()
	name, err := store.One(ctx, own(t, place), nil, store.Column[string], `SELECT name FROM workspaces WHERE name LIKE '%?_' AND id = ?`, "89")
	if name != "NUL \uFFFD, bad \uFFFD, '?'" {
		t.Errorf("the last row is %q, %v", name, err)
	}
}

func TestAListIsReadAlikeOnBothDatabases(t *testing.T) {
	list := []string{`a \u0000 b`, `\\`, `"引号"`}
	got, err := store.All(t.Context(), own(t, storetest.Place(t)), store.Column[string], `SELECT value FROM json_each(?)`, store.JSON(list))
	if !slices.Equal(got, list) {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestACacheIsMadeAnewOnlyOnceNoServerUsesIt(t *testing.T) {
	place := storetest.Postgres(t)
	old, a, b := own(t, place), own(t, place), own(t, place)
	open := func(db *store.DB, format string, want error) {
		t.Helper()
		cache, err := db.OpenCache(t.Context(), format, `CREATE TABLE words (word TEXT)`)
		if !errors.Is(err, want) {
			t.Errorf("format %s: %v", format, err)
		}
		if cache != nil {
			_ = cache.Close()
		}
	}
	open(old, "1", nil)
	open(a, "2", store.ErrInUse)
	_ = old.Close()
	open(a, "2", nil)
	open(b, "2", nil)
}

func TestAHoldEndsWithItsServer(t *testing.T) {
	place, ctx := storetest.Postgres(t), t.Context()
	a, b := own(t, place), own(t, place)
	for _, want := range []bool{true, false} {
		if want {
			_, _ = a.Hold(ctx, "job")
		} else {
			_ = a.Close()
		}
		held, _ := b.Held(ctx, "job")
		release, err := b.Hold(ctx, "job")
		if held != want || (release == nil) != want || err != nil {
			t.Errorf("held: %v, could be taken: %v, %v", held, release != nil, err)
		}
	}
}

func TestAMigrationOfPostgreSQLWaitsForEveryServerAndFollowsABackup(t *testing.T) {
	place, ctx := storetest.Postgres(t), t.Context()
	server := own(t, place)
	store.WithLater(func() {
		if _, err := store.Own(ctx, place); !errors.Is(err, store.ErrInUse) {
			t.Errorf("under a running server: %v", err)
		}
		_ = server.Close()
		if format, err := own(t, place).Format(ctx); format != 9999 {
			t.Errorf("format %d, %v", format, err)
		}
	})
	if kept, _ := filepath.Glob(filepath.Join(place.Dir, store.BackupsFolder, "format-*.zip")); len(kept) != 1 {
		t.Errorf("backups: %v", kept)
	}
	if _, err := store.Own(ctx, place); err == nil {
		t.Error("a newer format was opened")
	}
}
