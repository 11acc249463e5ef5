package transfer

import (
	"context"
	"slices"
	"strconv"

	"stet/domain/doc"
	"stet/domain/store"
	"stet/domain/transfer/archive"
	"stet/domain/transfer/source"
	"stet/domain/workspace"
)

// imported is a row of imported_pages: what one import did for one file.
type imported struct {
	importID, pageID, sourceID, key, fileHash, titleHash string
	created, merged                                      bool
	title                                                string // that the page has now
	restricted                                           bool   // now, by itself or from above
}

type sourceKey struct{ sourceID, key string }

func (j *job) keyOf(page *source.Page) sourceKey {
	if page.Lasting {
		return sourceKey{"", page.Key}
	}
	return sourceKey{j.sourceID, page.Key}
}

// recognise gives each page its id: that of the page which an earlier import to the same place made of its file, if that is still there.
func (j *job) recognise(ctx context.Context) error {
	rows, err := store.All(ctx, j.DB, func(i *imported) []any {
		return []any{&i.importID, &i.pageID, &i.sourceID, &i.key, &i.fileHash, &i.titleHash, &i.created, &i.merged}
	}, `SELECT import_id, page_id, source_id, key, file_hash, title_hash, created,
			EXISTS (SELECT 1 FROM import_updates u WHERE u.import_id = imports.id AND u.page_id = imported_pages.page_id)
		FROM imported_pages JOIN imports ON imports.id = import_id
		WHERE workspace_id = ? AND parent_id = ? AND (source_id = '' OR stem = ?) AND (created = 1 OR status NOT IN (?, ?))
		ORDER BY imports.created_at, imports.id`, j.caller.Workspace.ID, j.parentID, archive.Stem(j.source.Archive.Name), TakenBack, Cancelled)
	if err != nil {
		return err
	}
	if j.sourceID, err = j.sameSource(ctx, rows); err != nil {
		return err
	}
	wanted := map[sourceKey]bool{}
	for _, page := range j.source.Pages {
		wanted[j.keyOf(page)] = true
	}
	holder := j.source.Holder()
	if holder != nil {
		wanted[j.keyOf(holder)] = true
	}
	rows = slices.DeleteFunc(rows, func(row imported) bool { return !wanted[sourceKey{row.sourceID, row.key}] })
	if err := j.takeOver(ctx, rows); err != nil {
		return err
	}
	latest, made := map[sourceKey]*imported{}, map[sourceKey]int{}
	for some := range slices.Chunk(rows, 1000) {
		ids := make([]string, len(some))
		for at, row := range some {
			ids[at] = row.pageID
		}
		readable, err := j.Workspace.Readable(ctx, j.caller, ids)
		if err != nil {
			return err
		}
		for at, row := range some {
			key := sourceKey{row.sourceID, row.key}
			if page, there := readable[row.pageID]; there || j.importing.IsStaged(row.pageID) {
				some[at].title, some[at].restricted = page.Title, page.Restriction != workspace.Unrestricted
				latest[key] = &some[at]
			}
			if row.created {
				made[key]++
			}
		}
	}
	if err := j.gather(ctx, holder, latest); err != nil {
		return err
	}
	for position, page := range j.source.Pages {
		j.plans[page].position = position
		plan, key := j.plans[page], j.keyOf(page)
		if plan.earlier = latest[key]; plan.earlier != nil {
			plan.pageID, plan.staged = plan.earlier.pageID, j.importing.IsStaged(plan.earlier.pageID)
		} else {
			plan.pageID = derivedID(j.caller.Workspace.ID, j.parentID, key.sourceID, key.key, strconv.Itoa(made[key]))
		}
	}
	return nil
}

// gather puts the pages under a holder if they would crowd the top of a tree that has others. A second import does as the first did.
func (j *job) gather(ctx context.Context, holder *source.Page, earlier map[sourceKey]*imported) error {
	if holder == nil || j.parentID != "" || j.flat {
		return nil
	}
	if earlier[j.keyOf(holder)] == nil {
		if len(earlier) > 0 || !j.source.Crowds() {
			return nil
		}
		if others, err := j.Workspace.Children(ctx, j.caller, ""); len(others) == 0 {
			return err
		}
	}
	j.source.PutUnder(holder)
	j.plans[holder] = &plan{}
	return nil
}

// takeOver makes the caller's unfinished imports of the same files part of this one, so that all is taken back, or reviewed, together.
func (j *job) takeOver(ctx context.Context, rows []imported) error {
	type unfinished struct {
		id, shadowID string
		status       Status
	}
	found, err := store.All(ctx, j.DB, func(u *unfinished) []any { return []any{&u.id, &u.shadowID, &u.status} },
		`SELECT id, shadow_id, status FROM imports WHERE workspace_id = ? AND member_id = ? AND token_id = ? AND (status IN (?, ?) OR shadow_id <> '')
		ORDER BY created_at DESC`, j.caller.Workspace.ID, j.caller.Member.ID, j.caller.Agent.TokenID, Interrupted, Failed)
	if err != nil {
		return err
	}
	for _, u := range found {
		if !slices.ContainsFunc(rows, func(row imported) bool { return row.importID == u.id }) {
			continue
		}
		if u.shadowID != "" {
			shadow, err := j.Review.Shadow(ctx, j.caller, u.shadowID)
			if err != nil {
				return err
			}
			if !shadow.IsOpen() || j.importing.ShadowID != "" {
				continue
			}
			j.importing.Continue(shadow)
		}
		if err := j.DB.Write(ctx, func(tx *store.Tx) error { return j.absorb(tx, u.id) }); err != nil {
			return err
		}
		for at, row := range rows {
			if row.importID == u.id && row.created {
				rows[at].importID = j.id
			}
		}
	}
	return nil
}

// absorb moves the pages that another import made to this one. It keeps the updates that it merged, if any.
func (j *job) absorb(tx *store.Tx, otherID string) error {
	if err := tx.Exec(`UPDATE imported_pages SET import_id = ? WHERE import_id = ? AND created = 1`, j.id, otherID); err != nil {
		return err
	}
	if err := tx.Exec(`UPDATE import_updates SET import_id = ? WHERE import_id = ? AND page_id IN (SELECT page_id FROM imported_pages WHERE import_id = ?)`,
		j.id, otherID, j.id); err != nil {
		return err
	}
	if err := tx.Exec(`UPDATE imports SET shadow_id = ? WHERE id = ?`, j.importing.ShadowID, j.id); err != nil {
		return err
	}
	return tx.Exec(`DELETE FROM imports WHERE id = ? AND NOT EXISTS (SELECT 1 FROM imported_pages WHERE import_id = imports.id)`, otherID)
}

// lastRead returns what a page's file read as when it was last imported.
func (j *job) lastRead(ctx context.Context, row *imported) (*doc.Node, error) {
	content, err := store.One(ctx, j.DB, nil, store.Column[[]byte], `SELECT content FROM import_updates WHERE import_id = ? AND page_id = ?`, row.importID, row.pageID)
	switch {
	case err != nil:
		return nil, err
	case content != nil:
		return doc.Parse(content)
	}
	return j.Live.First(ctx, row.pageID)
}
