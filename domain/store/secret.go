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
	if secret, err := ReadSecret(dir); secret != "" || err != nil {
		return secret, err
	}
	secret := rand.Text() + rand.Text()
	// Stored keys are lost with it, so it is on disk before anything is sealed.
	err := writeFile(filepath.Join(dir, secretFile), func(file *os.File) error {
		_, err := file.WriteString(secret + "\n")
		return err
	})
	return secret, errors.Join(err, syncFolder(dir))
}

// ReadSecret returns nothing if the data folder has no key.
func ReadSecret(dir string) (string, error) {
	stored, err := os.ReadFile(filepath.Join(dir, secretFile))
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	return strings.TrimSpace(string(stored)), err
}
