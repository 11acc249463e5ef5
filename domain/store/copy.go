package store

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"
)

// A backup holds a SQLite file, whichever database it was taken of. These copy every table between the two.

// sqlite is a SQLite database, or a transaction on one.
type sqlite interface {
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
}

type direct struct{ sqlite }

func (d direct) Query(ctx context.Context, query string, args ...any) (*sql.Rows, error) {
	return d.QueryContext(context.WithoutCancel(ctx), query, args...)
}

// tablesOf lists the tables as they were made, so each follows those that it refers to, and guards follows the triggers of pages.
func tablesOf(ctx context.Context, db sqlite) ([]string, error) {
	return All(ctx, direct{db}, Column[string], `SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%' AND name <> 'goose_db_version' ORDER BY rowid`)
}

// filesOf lists the files that a database names.
func filesOf(ctx context.Context, db sqlite) ([]string, error) {
	return All(ctx, direct{db}, Column[string], `SELECT hash FROM attachments UNION SELECT hash FROM proposed_files`)
}

// copyOut fills a new SQLite database with what PostgreSQL holds at one moment, in the format that it has.
func copyOut(ctx context.Context, from *pgx.Conn, to *sql.DB) error {
	return pgx.BeginTxFunc(ctx, from, pgx.TxOptions{IsoLevel: pgx.RepeatableRead, AccessMode: pgx.ReadOnly}, func(source pgx.Tx) error {
		var format int64
		if err := source.QueryRow(ctx, selectFormat).Scan(&format); err != nil {
			return err
		}
		provider, err := migrator(to, false)
		if err != nil {
			return err
		}
		if steps := provider.ListSources(); format > steps[len(steps)-1].Version {
			return tooNew(format, steps[len(steps)-1].Version)
		}
		if _, err := provider.UpTo(ctx, format); err != nil {
			return err
		}
		target, err := to.BeginTx(ctx, nil)
		if err != nil {
			return err
		}
		defer target.Rollback() //nolint:errcheck // it fails after a commit
		tables, err := tablesOf(ctx, target)
		if err != nil {
			return err
		}
		for _, table := range tables {
			err := eachRow(ctx, source, table, func(row []any) error {
				_, err := target.Exec(`INSERT INTO `+table+` VALUES (?`+strings.Repeat(", ?", len(row)-1)+`)`, row...)
				return err
			})
			if err != nil {
				return fmt.Errorf("table %s: %w", table, err)
			}
		}
		return target.Commit()
	})
}

func eachRow(ctx context.Context, from pgx.Tx, table string, visit func([]any) error) error {
	rows, err := from.Query(ctx, `SELECT * FROM `+table)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		row, err := rows.Values()
		if err == nil {
			err = visit(row)
		}
		if err != nil {
			return err
		}
	}
	return rows.Err()
}

// copyIn makes PostgreSQL's tables those of a SQLite database of the same format, all or none, and returns how many rows they have.
func copyIn(ctx context.Context, from sqlite, to *pgx.Conn, filesMark string) (rows int, err error) {
	tables, err := tablesOf(ctx, from)
	if err != nil {
		return 0, err
	}
	err = pgx.BeginFunc(ctx, to, func(target pgx.Tx) error {
		if _, err := target.Exec(ctx, dropCache+`TRUNCATE bulletins, agreements, `+strings.Join(tables, ", ")); err != nil {
			return err
		}
		if _, err := target.Exec(ctx, `INSERT INTO agreements VALUES ('files', $1)`, filesMark); err != nil {
			return err
		}
		for _, table := range tables {
			copied, err := copyTable(ctx, from, target, table)
			if err != nil {
				return fmt.Errorf("table %s: %w", table, err)
			}
			rows += copied
		}
		_, err := target.Exec(ctx, `ANALYZE `+strings.Join(tables, ", "))
		return err
	})
	return rows, err
}

// copyTable reads back what it wrote, and fails unless that is the same.
func copyTable(ctx context.Context, from sqlite, to pgx.Tx, table string) (int, error) {
	rows, err := direct{from}.Query(ctx, `SELECT * FROM `+table)
	if err != nil {
		return 0, err
	}
	defer rows.Close()
	columns, err := rows.Columns()
	if err != nil {
		return 0, err
	}
	var read, written digest
	_, err = to.CopyFrom(ctx, pgx.Identifier{table}, columns, pgx.CopyFromFunc(func() ([]any, error) {
		if !rows.Next() {
			return nil, rows.Err()
		}
		row, cells := make([]any, len(columns)), make([]any, len(columns))
		for i := range row {
			cells[i] = &row[i]
		}
		if err := rows.Scan(cells...); err != nil {
			return nil, err
		}
		for i := range row {
			row[i] = storable(row[i])
		}
		return row, read.add(row)
	}))
	if err == nil {
		err = eachRow(ctx, to, table, written.add)
	}
	if err == nil && read != written {
		err = fmt.Errorf("the copy differs: %d rows were read, and %d came back", read.rows, written.rows)
	}
	if err == nil && slices.Contains(columns, "id") {
		// An id that counts goes on from the highest. For any other this does nothing.
		_, err = to.Exec(ctx, `SELECT setval(counter, (SELECT MAX(id)::text::bigint FROM `+table+`)) FROM pg_get_serial_sequence($1, 'id') counter WHERE counter IS NOT NULL`, table)
	}
	return read.rows, err
}

// digest tells sets of rows apart, in whatever order they come.
type digest struct {
	rows int
	sum  uint64
}

func (d *digest) add(row []any) error {
	hash := sha256.New()
	_, err := fmt.Fprintf(hash, "%#v", row)
	d.rows, d.sum = d.rows+1, d.sum+binary.BigEndian.Uint64(hash.Sum(nil))
	return err
}
