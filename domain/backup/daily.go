package backup

import (
	"context"
	"errors"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"time"

	"stet/domain/store"
)

// dailyName is the layout of a daily backup's name. Files with other names are never touched.
const dailyName = "daily-2006-01-02.zip"

// Daily backs up all data once each day, by the date in UTC.
type Daily struct {
	Data   store.Place
	Folder string
	Keep   int
}

// Run looks now and each hour whether today has its backup, until ctx ends. Of the servers that share a database, the
// first to hold the job keeps it for as long as it runs.
func (d Daily) Run(ctx context.Context, db *store.DB) {
	var release func()
	for hours := time.Tick(time.Hour); ; {
		var err error
		if release == nil {
			if release, err = db.Hold(ctx, "daily backup"); release != nil {
				defer release()
			}
		}
		if release != nil {
			err = d.take(ctx, time.Now())
		}
		if err != nil && ctx.Err() == nil {
			slog.Error("the daily backup failed, and will be tried again in an hour", "error", err)
		}
		select {
		case <-ctx.Done():
			return
		case <-hours:
		}
	}
}

// take removes old backups only once the new one is on disk.
func (d Daily) take(ctx context.Context, now time.Time) error {
	today := filepath.Join(d.Folder, now.UTC().Format(dailyName))
	if _, err := os.Stat(today); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	saved, err := store.Backup(ctx, d.Data, today)
	if err != nil {
		return err
	}
	slog.Debug("backed up", "file", today, "bytes", saved.Size)
	if saved.Missing > 0 {
		slog.Error("attachments are missing; 'stet verify' names them. No older backup is removed until that is mended", "missing", saved.Missing)
		return nil
	}
	all := d.list()
	for _, old := range all[:max(0, len(all)-d.Keep)] {
		if old != today { // it sorts among the old if the clock was once ahead
			err = errors.Join(err, os.Remove(old))
		}
	}
	return err
}

// list returns the daily backups, the oldest first.
func (d Daily) list() (paths []string) {
	entries, _ := os.ReadDir(d.Folder) // there may be none yet
	for _, entry := range entries {
		if _, err := time.Parse(dailyName, entry.Name()); err == nil {
			paths = append(paths, filepath.Join(d.Folder, entry.Name()))
		}
	}
	return paths
}

// Latest is when the newest daily backup was written, or 1970.
func (d Daily) Latest() time.Time {
	if all := d.list(); len(all) > 0 {
		if info, err := os.Stat(all[len(all)-1]); err == nil {
			return info.ModTime()
		}
	}
	return time.Unix(0, 0)
}
