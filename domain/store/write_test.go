package store

import (
	"errors"
	"reflect"
	"strings"
	"testing"
)

func openNotes(t *testing.T, dir string) *DB {
	t.Helper()
	db, err := Open(t.Context(), Place{Dir: dir})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = db.Close() })
	if err := db.Write(t.Context(), func(tx *Tx) error {
		return tx.Exec(`CREATE TABLE IF NOT EXISTS notes (n INTEGER PRIMARY KEY, after INTEGER REFERENCES notes DEFERRABLE INITIALLY DEFERRED)`)
	}); err != nil {
		t.Fatal(err)
	}
	return db
}

func note(n int) func(*Tx) error {
	return func(tx *Tx) error { return tx.Exec(`INSERT INTO notes (n) VALUES (?)`, n) }
}

func wantNotes(t *testing.T, db *DB, want ...int) {
	t.Helper()
	got, err := All(t.Context(), db, Column[int], `SELECT n FROM notes ORDER BY n`)
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("the notes are %v (%v), want %v", got, err, want)
	}
}

// together queues writes while the writer is busy, so that they form one group, and returns how each ended.
func together(db *DB, writes ...func(*Tx) error) []error {
	busy, queued, done := make(chan struct{}), make(chan struct{}), make(chan error)
	db.Later(func(*Tx) error { close(busy); <-queued; return nil })
	<-busy
	for _, write := range writes {
		db.enqueue(job{write: write, done: func(err error) { done <- err }})
	}
	close(queued)
	errs := make([]error, len(writes))
	for i := range errs {
		errs[i] = <-done
	}
	return errs
}

func TestWritesThatWaitShareATransaction(t *testing.T) {
	db := openNotes(t, t.TempDir())
	refused := errors.New("refused")
	errs := together(db,
		note(1),
		func(tx *Tx) error { return errors.Join(note(2)(tx), refused) },
		func(tx *Tx) error { _ = note(3)(tx); panic("oops") },
		func(tx *Tx) error {
			wantNotes(t, db) // the first write is not committed yet
			return note(4)(tx)
		})
	if errs[0] != nil || !errors.Is(errs[1], refused) || errs[2] == nil || !strings.Contains(errs[2].Error(), "oops") || errs[3] != nil {
		t.Errorf("the writes ended with %v", errs)
	}
	wantNotes(t, db, 1, 4)

	errs = together(db, func(tx *Tx) error { return errors.Join(note(5)(tx), refused) }, note(6))
	if !errors.Is(errs[0], refused) || errs[1] != nil {
		t.Errorf("with the first refused, the writes ended with %v", errs)
	}
	wantNotes(t, db, 1, 4, 6)
}

func TestAFailedCommitFailsItsWholeGroup(t *testing.T) {
	db := openNotes(t, t.TempDir())
	dangling := func(tx *Tx) error { return tx.Exec(`INSERT INTO notes VALUES (2, 99)`) }
	for i, err := range together(db, note(1), dangling) {
		if err == nil {
			t.Errorf("write %d was reported as stored", i)
		}
	}
	if err := db.Write(t.Context(), note(3)); err != nil {
		t.Error(err)
	}
	wantNotes(t, db, 3)
}

func TestCloseFinishesWhatIsQueued(t *testing.T) {
	dir := t.TempDir()
	db := openNotes(t, dir)
	var want []int
	for n := range 2 * maxGroup {
		db.Later(note(n))
		want = append(want, n)
	}
	if err := db.Close(); err != nil {
		t.Fatal(err)
	}
	if err := db.Write(t.Context(), note(-1)); !errors.Is(err, errClosed) {
		t.Errorf("a write after closing gave %v", err)
	}
	wantNotes(t, openNotes(t, dir), want...)
}

func TestTheWriterSyncsEveryCommit(t *testing.T) {
	const full = 2
	err := openNotes(t, t.TempDir()).Write(t.Context(), func(tx *Tx) error {
		level, err := One(t.Context(), tx, nil, Column[int], `PRAGMA synchronous`)
		if level != full {
			t.Errorf("synchronous is %d, want %d", level, full)
		}
		return err
	})
	if err != nil {
		t.Error(err)
	}
}

func TestTheWriterWaitsForTheDisk(t *testing.T) {
	db := openNotes(t, t.TempDir())
	for name, want := range map[string]string{"journal_mode": "wal", "synchronous": "2", "fullfsync": "1", "foreign_keys": "1", "journal_size_limit": "67108864"} {
		var got string
		err := db.Write(t.Context(), func(tx *Tx) (err error) {
			got, err = One(t.Context(), tx, nil, Column[string], `PRAGMA `+name)
			return err
		})
		if got != want {
			t.Errorf("%s is %q (%v), want %q", name, got, err, want)
		}
	}
}
