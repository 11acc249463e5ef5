package store

import (
	"os"
	"path/filepath"
)

// Scratch opens a file in the data folder that has no name, and so is gone once it is closed or the server dies.
// Where an open file cannot lose its name, it is swept away with other partial files.
func (db *DB) Scratch() (*os.File, error) {
	partial := filepath.Join(db.dir, partialFolder)
	if err := os.MkdirAll(partial, 0o700); err != nil {
		return nil, err
	}
	file, err := os.CreateTemp(partial, "")
	if err == nil {
		_ = os.Remove(file.Name())
	}
	return file, err
}
