package store

import (
	"errors"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
)

// WithLater runs use as a release with one more migration would.
func WithLater(use func()) {
	later := fstest.MapFS{"9999_later.sql": {Data: []byte("ALTER TABLE pages ADD COLUMN later TEXT;")}}
	names, _ := fs.Glob(migrations, "*")
	for _, name := range names {
		data, _ := fs.ReadFile(migrations, name)
		later[name] = &fstest.MapFile{Data: data}
	}
	present := migrations
	migrations = later
	defer func() { migrations = present }()
	use()
}

func TestAMigrationWaitsForTheServerAndFollowsABackup(t *testing.T) {
	ctx, dir := t.Context(), t.TempDir()
	server, err := Own(ctx, Place{Dir: dir})
	if err != nil {
		t.Fatal(err)
	}
	format, _ := server.Format(ctx)
	WithLater(func() {
		if _, err := Open(ctx, Place{Dir: dir}); !errors.Is(err, ErrInUse) {
			t.Errorf("under a running server: %v", err)
		}
		if err := server.Close(); err != nil {
			t.Fatal(err)
		}
		db, err := Own(ctx, Place{Dir: dir})
		if err != nil {
			t.Fatal(err)
		}
		defer db.Close()
		if now, err := db.Format(ctx); now != 9999 {
			t.Errorf("format %d, %v", now, err)
		}
	})
	if _, err := Own(ctx, Place{Dir: dir}); err == nil || !strings.Contains(err.Error(), "newer release") {
		t.Errorf("a newer format: %v", err)
	}

	kept, _ := filepath.Glob(filepath.Join(dir, BackupsFolder, "*"))
	if len(kept) != 1 {
		t.Fatalf("backups: %v", kept)
	}
	_, err = Restore(ctx, kept[0], Place{Dir: dir}, true, func(db *DB) error {
		was, err := db.Format(ctx)
		if was != format {
			t.Errorf("the backup has format %d, want %d", was, format)
		}
		return err
	})
	if err != nil {
		t.Errorf("going back: %v", err)
	}
}
