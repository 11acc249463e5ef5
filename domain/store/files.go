package store

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"os"
	"path/filepath"
	"time"
)

// A file is written in the one folder, and moves to the other once it is whole.
const partialFolder, filesFolder = "partial", "files"

// PutFile streams content into a file named by its SHA-256, and returns once that is on disk.
// If reading fails, nothing is kept.
func (db *DB) PutFile(content io.Reader) (hash string, size int64, err error) {
	partial, folder := filepath.Join(db.dir, partialFolder), filepath.Join(db.dir, filesFolder)
	if err := errors.Join(os.MkdirAll(partial, 0o700), os.MkdirAll(folder, 0o700)); err != nil {
		return "", 0, err
	}
	sweep(partial, "*")
	temp, err := os.CreateTemp(partial, "")
	if err != nil {
		return "", 0, err
	}
	defer func() {
		if err != nil {
			_ = os.Remove(temp.Name()) // err is the one to report
		}
	}()
	sum := sha256.New()
	if size, err = io.Copy(io.MultiWriter(temp, sum), content); err != nil {
		return "", 0, errors.Join(err, temp.Close())
	}
	if err := errors.Join(temp.Sync(), temp.Close()); err != nil {
		return "", 0, err
	}
	hash = hex.EncodeToString(sum.Sum(nil))
	if err := os.Rename(temp.Name(), filepath.Join(folder, hash)); err != nil {
		return "", 0, err
	}
	// The folder may itself be new.
	return hash, size, errors.Join(syncFolder(folder), syncFolder(db.dir))
}

// OpenFile opens what PutFile stored.
func (db *DB) OpenFile(hash string) (*os.File, error) {
	return os.Open(filepath.Join(db.dir, filesFolder, hash))
}

// RemoveFile removes what PutFile stored, if it is there.
func (db *DB) RemoveFile(hash string) error {
	if err := os.Remove(filepath.Join(db.dir, filesFolder, hash)); !errors.Is(err, os.ErrNotExist) {
		return err
	}
	return nil
}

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
