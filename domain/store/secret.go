package store

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Secret returns the data folder's key for cookies, and makes it the first time.
func Secret(dir string) (string, error) {
	path := filepath.Join(dir, "secret")
	stored, err := os.ReadFile(path)
	if secret := strings.TrimSpace(string(stored)); secret != "" || err != nil && !errors.Is(err, fs.ErrNotExist) {
		return secret, err
	}
	secret := rand.Text() + rand.Text()
	return secret, os.WriteFile(path, []byte(secret+"\n"), 0o600)
}
