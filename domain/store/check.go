package store

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"slices"
)

// Check lists what is wrong with the database's structure, and rows that name another which is not there.
func (db *DB) Check(ctx context.Context) ([]string, error) {
	if db.pg != nil {
		return nil, nil // PostgreSQL looks after its own structure, and never lets a foreign key go unchecked
	}
	faults, err := All(ctx, db, Column[string], `PRAGMA integrity_check`)
	if err != nil {
		return nil, err
	}
	orphans, err := All(ctx, db, Column[string], `
		SELECT format('%d rows of %s name missing %s', COUNT(*), "table", parent) FROM pragma_foreign_key_check GROUP BY "table", parent`)
	return append(slices.DeleteFunc(faults, func(text string) bool { return text == "ok" }), orphans...), err
}

// CheckFile fails unless a stored file is there and has the hash that names it.
func (db *DB) CheckFile(ctx context.Context, hash string) error {
	file, err := db.OpenFile(ctx, hash)
	if err != nil {
		return err
	}
	defer file.Close()
	sum := sha256.New()
	if _, err := io.Copy(sum, file); err != nil {
		return err
	}
	if hex.EncodeToString(sum.Sum(nil)) != hash {
		return fmt.Errorf("%s/%s is damaged", filesFolder, hash)
	}
	return nil
}
