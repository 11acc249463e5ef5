package store

import (
	"context"
	"database/sql"
	"embed"
	"fmt"
	"io/fs"
	"log/slog"
	"path/filepath"
	"strings"
	"text/template"

	"github.com/pressly/goose/v3"
)

//go:embed migrations
var embedded embed.FS

// Each migration is a template of SQL, given .Postgres.
var migrations, _ = fs.Sub(embedded, "migrations") // it fails only for a malformed name

func migrator(db *sql.DB, isPostgres bool) (*goose.Provider, error) {
	names, err := fs.Glob(migrations, "*.sql")
	if err != nil {
		return nil, err
	}
	var steps []*goose.Migration
	for _, name := range names {
		format, err := goose.NumericComponent(name)
		if err != nil {
			return nil, err
		}
		steps = append(steps, goose.NewGoMigration(format, &goose.GoFunc{RunTx: func(ctx context.Context, tx *sql.Tx) error {
			source, err := fs.ReadFile(migrations, name)
			if err != nil {
				return err
			}
			return runSchema(ctx, tx, string(source), isPostgres)
		}}, nil))
	}
	dialect := goose.DialectSQLite3
	if isPostgres {
		dialect = goose.DialectPostgres
	}
	return goose.NewProvider(dialect, db, nil, goose.WithGoMigrations(steps...))
}

func runSchema(ctx context.Context, tx *sql.Tx, source string, isPostgres bool) error {
	if isPostgres {
		source = postgresTypes.Replace(source)
	}
	var statements strings.Builder
	schema, err := template.New("schema").Parse(source)
	if err == nil {
		err = schema.Execute(&statements, struct{ Postgres bool }{isPostgres})
	}
	if err == nil {
		_, err = tx.ExecContext(ctx, statements.String())
	}
	return err
}

// migrate brings a database to the latest format. keep is called before one that is in use is changed.
func migrate(ctx context.Context, db *sql.DB, isPostgres bool, keep func(format int64) error) error {
	provider, err := migrator(db, isPostgres)
	if err != nil {
		return err
	}
	stored, known, err := provider.GetVersions(ctx)
	switch {
	case err != nil:
		return err
	case stored > known:
		return tooNew(stored, known)
	case stored > 0 && stored < known:
		if err := keep(stored); err != nil {
			return fmt.Errorf("its format must be raised from %d to %d, but %w", stored, known, err)
		}
	}
	_, err = provider.Up(ctx)
	return err
}

func tooNew(stored, known int64) error {
	return fmt.Errorf("it has format %d and this Stet knows only %d; use the newer release that wrote it", stored, known)
}

func keepBeforeMigration(ctx context.Context, place Place, format int64) error {
	path := filepath.Join(place.Dir, BackupsFolder, fmt.Sprintf("format-%d.zip", format))
	saved, err := Backup(ctx, place, path)
	if err != nil {
		return fmt.Errorf("the backup that comes first failed: %w", err)
	}
	slog.Info("backed up before a migration", "file", saved.Path)
	return nil
}

const selectFormat = `SELECT MAX(version_id) FROM goose_db_version`

// Format is the number of the last migration that a database has had.
func (db *DB) Format(ctx context.Context) (int, error) {
	return One(ctx, db, nil, Column[int], selectFormat)
}
