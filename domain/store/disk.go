package store

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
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

// handOver gives what a command made as root to the owner of the data folder, whose server could not read it otherwise.
func handOver(made, dir string) {
	var folder syscall.Stat_t
	if os.Geteuid() != 0 || syscall.Stat(dir, &folder) != nil {
		return
	}
	// Some file systems have no owners.
	_ = filepath.WalkDir(made, func(path string, _ fs.DirEntry, _ error) error {
		return os.Lchown(path, int(folder.Uid), int(folder.Gid))
	})
}
