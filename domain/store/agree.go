package store

import (
	"context"
	"crypto/pbkdf2"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"strings"
)

// Agree returns the value that the first server of a database gave for a name. With SQLite there is no other.
func (db *DB) Agree(ctx context.Context, name string, first func() (string, error)) (string, error) {
	if db.pg == nil {
		return first()
	}
	for {
		value, err := One(ctx, db, nil, Column[string], `SELECT value FROM agreements WHERE name = ?`, name)
		if value != "" || err != nil {
			return value, err
		}
		if value, err = first(); err != nil {
			return "", err
		}
		if err := db.Write(ctx, func(tx *Tx) error {
			return tx.Exec(`INSERT INTO agreements VALUES (?, ?) ON CONFLICT DO NOTHING`, name, value)
		}); err != nil {
			return "", err
		}
	}
}

// CheckSameSecret refuses a server that could not read the cookies and stored keys of the others.
func (db *DB) CheckSameSecret(ctx context.Context, secret string) error {
	if db.pg == nil {
		return nil
	}
	fingerprint := func(salt string) (string, error) {
		sum, err := pbkdf2.Key(sha256.New, secret, []byte(salt), 10_000, sha256.Size)
		return salt + " " + hex.EncodeToString(sum), err
	}
	agreed, err := db.Agree(ctx, "secret", func() (string, error) { return fingerprint(rand.Text()) })
	if err != nil {
		return err
	}
	salt, _, _ := strings.Cut(agreed, " ")
	own, err := fingerprint(salt)
	if err == nil && own != agreed {
		return errors.New("this database is used with another secret, so sign-ins and stored keys would fail here; give every server the same --secret")
	}
	return err
}

// mark stores a file by which a place is known again.
func (f *files) mark(ctx context.Context) (hash string, err error) {
	hash, _, err = f.put(ctx, strings.NewReader("These files belong to a Stet database. "+rand.Text()+"\n"))
	return hash, err
}

// CheckSameFiles fails unless the mark that the database's first server, or its restore, left among the files can be read.
func (db *DB) CheckSameFiles(ctx context.Context) error {
	if db.pg == nil {
		return nil
	}
	hash, err := db.Agree(ctx, "files", func() (string, error) { return db.files.mark(ctx) })
	if err == nil {
		err = db.CheckFile(ctx, hash)
	}
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("this database's attachments are not in %s; give every server and command the same shared folder or bucket with --files", db.files.name)
	} else if err != nil {
		return fmt.Errorf("attachments cannot be kept in %s: %w", db.files.name, err)
	}
	return nil
}
