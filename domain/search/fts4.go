package search

import (
	"context"
	"encoding/binary"
	"strconv"
	"strings"

	"stet/domain/store"
)

// fts4 is SQLite's index. It must be shown a row's tokens again to remove it. They are not kept,
// but made anew from its text and laid in the table leaving for that moment.
type fts4 struct{}

func (fts4) schema() string {
	return `
	CREATE TABLE leaving (list TEXT NOT NULL) STRICT;
	CREATE VIRTUAL TABLE tokens USING fts4 (list, content=leaving, matchinfo=fts3);
	INSERT INTO tokens (tokens) VALUES ('automerge=8')`
}

func (fts4) rewrite(exec func(query string, args ...any), r rewrite) {
	if old := tokenList(r.old); old != "" {
		exec(`INSERT INTO leaving (rowid, list) VALUES (?, ?)`, r.row, old)
		exec(`DELETE FROM tokens WHERE docid = ?`, r.row)
		exec(`DELETE FROM leaving WHERE rowid = ?`, r.row)
	}
	if list := tokenList(r.blocks); list != "" {
		exec(`INSERT INTO tokens (docid, list) VALUES (?, ?)`, r.row, list)
	}
}

func (fts4) settle(*store.Tx) error { return nil }

// count asks about all probes at once, and for one row in all: stepping
// through ten thousand from Go would take longer than finding them.
func (fts4) count(ctx context.Context, index *store.DB, c *counts) error {
	type found struct {
		rows string
		info []byte
	}
	// The LIMIT keeps SQLite from moving matchinfo into the aggregate, where it cannot run.
	f, err := store.One(ctx, index, nil, func(f *found) []any { return []any{&f.rows, &f.info} }, `
		SELECT COALESCE(group_concat(docid, ' '), ''), CAST(group_concat(info, '') AS BLOB)
		FROM (SELECT docid, matchinfo(tokens, 'y') AS info FROM tokens WHERE tokens MATCH ? LIMIT -1 OFFSET 0)`,
		strings.Join(c.probes, " OR "))
	if err != nil {
		return err
	}
	for text := range strings.FieldsSeq(f.rows) {
		row, err := strconv.Atoi(text)
		if err != nil {
			return err
		}
		for probe := range c.probes {
			c.note(row, probe, int(binary.NativeEndian.Uint32(f.info)))
			f.info = f.info[4:]
		}
	}
	return nil
}
