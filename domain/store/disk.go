package store

import (
	"errors"
	"os"
	"path/filepath"
	"time"
)

// sweep removes what a crash left half written. What it cannot remove now, it can next time.
func sweep(folder, pattern string) {
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		matches, _ := filepath.Match(pattern, entry.Name())
		if info, err := entry.Info(); matches && err == nil && time.Since(info.ModTime()) > 24*time.Hour {
			_ = os.RemoveAll(filepath.Join(folder, entry.Name()))
		}
	}
}

// writeFile makes a private file, and returns once what write put in it is on disk.
func writeFile(path string, write func(*os.File) error) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	if err = write(file); err == nil {
		err = file.Sync()
	}
	return errors.Join(err, file.Close())
}

func syncFolder(path string) error {
	folder, err := os.Open(path)
	if err != nil {
		return err
	}
	return errors.Join(folder.Sync(), folder.Close())
}
