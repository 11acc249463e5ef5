package main

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"time"

	_ "github.com/mattn/go-sqlite3" // for repeatLog
)

// typeKeys has a typist add that many keys to the first block of a page that was made of source, each a commit.
func (v visitor) typeKeys(ctx context.Context, pageID, source string, version, keys int) error {
	ctx, leave := context.WithCancel(ctx)
	defer leave()
	seated, err := v.seat(ctx, pageID, source, 1)
	if err != nil {
		return err
	}
	t := seated[0]
	err = t.catchUp(version)
	for i := 0; i < keys && err == nil; i++ {
		t.send(ctx, string(sentence[i%len(sentence)]))
		err = t.catchUp(t.version + 1)
	}
	return err
}

// longHistory is a page with an agent's run at its very beginning, and then that many keys.
func longHistory(ctx context.Context, _ *bench, v visitor, commits int) ([]row, error) {
	const cycle, accepted = 1000, 2
	source := points(200)
	p, err := v.create(ctx, source)
	if err != nil {
		return nil, err
	}
	var run staged
	if _, err := v.api(ctx, v.agent, "/ops", fields{"operation": "update_block", "document_id": p.id, "block_id": p.blocks[9].ID, "content": agreed}, &run); err != nil {
		return nil, err
	}
	if err := errors.Join(
		v.post(ctx, "/shadows/"+run.ShadowID+"/accept", fields{}, nil),
		v.typeKeys(ctx, p.id, source, accepted, cycle-1),
		v.post(ctx, "/ops", fields{"operation": "update_block", "document_id": p.id, "block_id": p.blocks[0].ID, "content": p.blocks[0].Text}, nil),
	); err != nil {
		return nil, err
	}
	v.stop()
	if err := errors.Join(repeatLog(ctx, v.data, p.id, accepted, cycle, commits/cycle), v.serve(ctx), v.awaitIndex(ctx)); err != nil {
		return nil, err
	}
	if now, err := v.read(ctx, p.id); err != nil || now.version != accepted+commits {
		return nil, errors.Join(err, fmt.Errorf("the page is at version %d", now.version))
	}
	at := "/d/" + p.id
	turn := func(action string) func() (time.Duration, error) {
		return func() (time.Duration, error) { return v.browse(ctx, "/runs/"+run.RunID+"/"+action, url.Values{}, "") }
	}
	old, err := inTurn(7, append(v.restart(ctx, "", level),
		v.view(ctx, "serve the page, cold", level, at, "Zanzibar"),
		v.view(ctx, "open one of its first versions", level, at+"/history?from=1&to=500", "Zanzibar"),
		action{"undo its first run", level, turn("undo")},
		untimed(func() error { return v.expect(ctx, p.id, p.texts()) }),
		action{do: turn("redo")},
		v.view(ctx, "list the history", level, "/versions?page="+p.id, "Ana"),
		v.operate(ctx, "document_info", level, fields{"operation": "document_info", "document_id": p.id}, ana))...)
	if err != nil {
		return nil, err
	}
	whole, err := inTurn(3, v.view(ctx, "show who wrote each block", linear, at+"/authors", "Ana"))
	return append(old, whole...), err
}

// repeatLog copies the commits and snapshots after a version, which must leave the page as they found it, and dates
// them at five a second up to now. Typing a million keys, each with its own fsync, would take too long.
func repeatLog(ctx context.Context, data, pageID string, after, cycle, times int) error {
	db, err := sql.Open("sqlite3", filepath.Join(data, "stet.db")+"?_sync=OFF")
	if err != nil {
		return err
	}
	defer db.Close()
	tx, err := db.BeginTx(ctx, nil)
	exec := func(query string, args ...any) {
		if err == nil {
			_, err = tx.ExecContext(ctx, query, args...)
		}
	}
	const keyEvery = 200 // milliseconds
	exec(`UPDATE commits SET created_at = created_at + (version - ?) * ? WHERE page_id = ?`, after+cycle*times, keyEvery, pageID)
	exec(`CREATE TEMP TABLE c AS SELECT * FROM commits WHERE page_id = ? AND version > ?`, pageID, after)
	exec(`CREATE TEMP TABLE s AS SELECT * FROM snapshots WHERE page_id = ? AND version > ?`, pageID, after)
	for range times - 1 {
		exec(`UPDATE c SET version = version + ?1, seq = seq + ?1 * (client <> ''), created_at = created_at + ?2`, cycle, cycle*keyEvery)
		exec(`UPDATE s SET version = version + ?`, cycle)
		exec(`INSERT INTO commits SELECT * FROM c; INSERT INTO snapshots SELECT * FROM s`)
	}
	if err != nil {
		return err
	}
	return tx.Commit()
}

// databaseGrowth is by how much the database's file grows while that many keys are typed.
func databaseGrowth(ctx context.Context, b *bench, v visitor, keys int) ([]row, error) {
	source := b.library.prose(200)
	p, err := v.create(ctx, source)
	if err != nil {
		return nil, err
	}
	// A server that stops folds its write-ahead log into the file.
	size := func() (float64, error) {
		v.stop()
		file, err := os.Stat(filepath.Join(v.data, "stet.db"))
		if err != nil {
			return 0, err
		}
		return float64(file.Size()) / 1000, v.serve(ctx)
	}
	before, err := size()
	if err == nil {
		err = v.typeKeys(ctx, p.id, source, 1, keys)
	}
	if err != nil {
		return nil, err
	}
	after, err := size()
	return []row{{work: "growth of the database", unit: "KB", stet: samples{after - before}, target: linear}}, err
}
