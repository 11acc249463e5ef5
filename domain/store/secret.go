package store

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

const secretFile = "secret"

// Secret returns the data folder's key for cookies, and makes it the first time.
func Secret(dir string) (string, error) {
	path := filepath.Join(dir, secretFile)
	stored, err := os.ReadFile(path)
	if secret := strings.TrimSpace(string(stored)); secret != "" || err != nil && !errors.Is(err, fs.ErrNotExist) {
		return secret, err
	}
	secret := rand.Text() + rand.Text()
	// Stored keys are lost with it, so it is on disk before anything is sealed.
	err = writeFile(path, func(file *os.File) error {
		_, err := file.WriteString(secret + "\n")
		return err
	})
	return secret, errors.Join(err, syncFolder(dir))
}
