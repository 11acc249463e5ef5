package store

import (
	"context"
	"database/sql"
)

// Tx is the open transaction of a write.
type Tx struct {
	db         *DB
	conn       *sql.Conn
	statements map[string]*sql.Stmt
	bulletin   Bulletin
	posted     notice
	failed     *error // of the write that is running
}

// start runs the first statement of some work. PostgreSQL may have restarted since the last, so it gets a second try on a new connection.
func (tx *Tx) start(query string, args ...any) (err error) {
	pg := tx.db.pg
	if tx.conn != nil {
		if err = tx.Exec(query, args...); err == nil || pg == nil {
			return err
		}
		tx.close()
	}
	if pg != nil && pg.reserved > 0 {
		return errBroken // and the turn was lost with it
	}
	if tx.conn, err = tx.db.writer.Conn(context.Background()); err != nil {
		return err
	}
	tx.statements = map[string]*sql.Stmt{}
	if err = tx.Exec(query, args...); err != nil {
		tx.close()
	}
	return err
}

// both runs two statements, in one round trip where there is any.
func (tx *Tx) both(first, second string) error {
	if tx.db.pg != nil {
		return tx.Exec(first + "; " + second)
	}
	if err := tx.Exec(first); err != nil {
		return err
	}
	return tx.Exec(second)
}

// Exec runs a statement.
func (tx *Tx) Exec(query string, args ...any) error {
	_, err := tx.Affect(query, args...)
	return err
}

// Affect runs a statement and counts the rows that it touched. Once one has failed, the write's later
// ones do not run: SQLite may have ended the transaction. So a write may run several and return cmp.Or of them.
func (tx *Tx) Affect(query string, args ...any) (_ int64, err error) {
	if tx.failed != nil {
		if *tx.failed != nil {
			return 0, *tx.failed
		}
		defer func() { *tx.failed = err }()
	}
	result, err := tx.exec(query, args)
	if err != nil {
		return 0, err
	}
	return result.RowsAffected()
}

func (tx *Tx) exec(query string, args []any) (sql.Result, error) {
	if tx.db.pg != nil { // its driver keeps prepared statements itself
		query, args = tx.db.pg.translate(query, args)
		result, err := tx.conn.ExecContext(context.Background(), query, args...)
		return result, tx.db.pg.explain(err)
	}
	statement, err := tx.prepare(query)
	if err != nil {
		return nil, err
	}
	return statement.Exec(args...)
}

// Query reads within the transaction. Others share it, so no one caller's context may interrupt it.
func (tx *Tx) Query(_ context.Context, query string, args ...any) (*sql.Rows, error) {
	if tx.db.pg != nil {
		query, args = tx.db.pg.translate(query, args)
		rows, err := tx.conn.QueryContext(context.Background(), query, args...)
		return rows, tx.db.pg.explain(err)
	}
	statement, err := tx.prepare(query)
	if err != nil {
		return nil, err
	}
	return statement.Query(args...)
}

func (tx *Tx) prepare(query string) (*sql.Stmt, error) {
	if statement := tx.statements[query]; statement != nil {
		return statement, nil
	}
	statement, err := tx.conn.PrepareContext(context.Background(), query)
	if err == nil {
		tx.statements[query] = statement
	}
	return statement, err
}

func (tx *Tx) close() {
	for _, statement := range tx.statements {
		_ = statement.Close()
	}
	if tx.conn != nil {
		_ = tx.conn.Close()
	}
	tx.conn, tx.statements = nil, nil
}
