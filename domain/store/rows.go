package store

import (
	"context"
	"crypto/rand"
	"database/sql"
	"database/sql/driver"
	"fmt"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// Querier is the pool or a transaction.
type Querier interface {
	Query(ctx context.Context, query string, args ...any) (*sql.Rows, error)
}

// All reads every row into a T, whose fields columns points out in order.
func All[T any](ctx context.Context, q Querier, columns func(*T) []any, query string, args ...any) ([]T, error) {
	rows, err := q.Query(ctx, query, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var all []T
	for rows.Next() {
		var row T
		if err := rows.Scan(columns(&row)...); err != nil {
			return nil, err
		}
		all = append(all, row)
	}
	return all, rows.Err()
}

// One is All for a query of at most one row. With none it returns missing.
func One[T any](ctx context.Context, q Querier, missing error, columns func(*T) []any, query string, args ...any) (T, error) {
	all, err := All(ctx, q, columns, query, args...)
	if err == nil && len(all) > 0 {
		return all[0], nil
	}
	if err == nil {
		err = missing
	}
	var none T
	return none, err
}

// Column reads rows of one column.
func Column[T any](value *T) []any { return []any{value} }

// Time is a moment as the database holds it: milliseconds since 1970.
type Time int64

// Now is the present moment.
func Now() Time { return Time(time.Now().UnixMilli()) }

// Add returns a later moment.
func (t Time) Add(d time.Duration) Time { return t + Time(d.Milliseconds()) }

// Time converts to the standard type, in UTC.
func (t Time) Time() time.Time { return time.UnixMilli(int64(t)).UTC() }

// MarshalText writes RFC 3339.
func (t Time) MarshalText() ([]byte, error) { return t.Time().MarshalText() }

// UnmarshalText reads RFC 3339.
func (t *Time) UnmarshalText(text []byte) error {
	moment, err := time.Parse(time.RFC3339, string(text))
	*t = Time(moment.UnixMilli())
	return err
}

// JSON holds a value in a column as JSON text. To scan, give it a pointer.
func JSON(value any) JSONColumn { return JSONColumn{value} }

// JSONColumn is what JSON returns.
type JSONColumn struct{ value any }

// Value encodes the value, keeping a nil list apart from an empty one. Bytes that are not UTF-8 become U+FFFD.
func (c JSONColumn) Value() (driver.Value, error) {
	text, err := json.Marshal(c.value, json.FormatNilSliceAsNull(true), jsontext.AllowInvalidUTF8(true))
	return string(text), err
}

// Scan decodes the column.
func (c JSONColumn) Scan(column any) error {
	text, ok := column.(string)
	if !ok {
		return fmt.Errorf("a JSON column holds %T", column)
	}
	return json.Unmarshal([]byte(text), c.value)
}

// NewID makes an id for a row or a block: 60 random bits.
func NewID() string { return rand.Text()[:12] }
