package backup

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"stet/domain/store"
	"stet/domain/store/storetest"
)

func TestDailyBackupsRotateAndSpareOtherFiles(t *testing.T) {
	d := Daily{Data: storetest.Place(t), Folder: t.TempDir(), Keep: 2}
	db, err := store.Own(t.Context(), d.Data)
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	if err := os.WriteFile(filepath.Join(d.Folder, "daily-mine.zip"), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	wantNames := func(want string) {
		t.Helper()
		paths, _ := filepath.Glob(filepath.Join(d.Folder, "*"))
		if got := strings.ReplaceAll(strings.Join(paths, " "), d.Folder+"/daily-", ""); got != want {
			t.Errorf("the folder holds %s, want %s", got, want)
		}
	}
	start := time.Date(2027, 1, 30, 6, 0, 0, 0, time.UTC)
	for hours := time.Duration(0); hours < 72; hours += 12 {
		if err := d.take(t.Context(), start.Add(hours*time.Hour)); err != nil {
			t.Fatal(err)
		}
	}
	wantNames("2027-01-31.zip 2027-02-01.zip mine.zip")

	d.Data = storetest.Place(t)
	if d.take(t.Context(), start.AddDate(0, 0, 9)) == nil {
		t.Error("a folder with no database was backed up")
	}
	wantNames("2027-01-31.zip 2027-02-01.zip mine.zip")
}
