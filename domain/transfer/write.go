package transfer

import (
	"context"
	"time"

	"stet/domain/fault"
	"stet/domain/ops"
	"stet/domain/review"
	"stet/domain/store"
	"stet/domain/transfer/source"
	"stet/domain/workspace"
)

const (
	// A batch of new pages is one transaction, and is small enough that nobody's typing waits long for it.
	batchPages, batchBytes = 32, 256 << 10
	// Open browsers fetch the tree again no more often than this.
	treeRefresh = 2 * time.Second
)

// write makes the pages in their order, each whole with its files and its record.
func (j *job) write(ctx context.Context) error {
	var batch []*prepared
	size, told := 0, time.Now()
	flush := func() error {
		err := j.create(ctx, batch)
		if batch, size = nil, 0; time.Since(told) > treeRefresh {
			j.Live.Notify(j.caller.Workspace.ID)
			told = time.Now()
		}
		return err
	}
	err := source.Each(ctx, j.source.Pages, func(page *source.Page) (*prepared, error) {
		p, err := j.prepare(ctx, page)
		if err == nil && p.earlier == nil {
			p.encoded = p.content.JSON()
		}
		return p, err
	}, func(p *prepared) error {
		defer j.advance()
		if p.earlier != nil {
			return j.update(ctx, p)
		}
		if batch, size = append(batch, p), size+p.content.Size(); len(batch) == batchPages || size > batchBytes {
			return flush()
		}
		return nil
	})
	if err != nil {
		return err
	}
	return flush()
}

func (j *job) create(ctx context.Context, batch []*prepared) error {
	if len(batch) == 0 {
		return nil
	}
	if err := j.Workspace.CheckUnchanged(ctx, j.caller); err != nil {
		return err
	}
	arrivals := make([]ops.Arrival, len(batch))
	for at, p := range batch {
		change := workspace.PageChange{Action: workspace.Create, PageID: p.pageID, Title: p.Title, Icon: p.Icon, ParentID: j.parentID}
		if p.Parent != nil {
			change.ParentID = j.plans[p.Parent].pageID
		}
		if e := p.Exported; e != nil {
			change.IsTemplate, change.Private = e.Template, e.Restricted || j.liesOpen(p.Parent)
		}
		arrivals[at] = ops.Arrival{
			PageChange: review.PageChange{PageChange: change, Content: p.content, Encoded: p.encoded, Files: p.files, Threads: p.threads},
			Also:       func(tx *store.Tx, shadowID string) error { return j.remember(tx, p, shadowID) },
		}
	}
	refusals, err := j.importing.Create(ctx, arrivals)
	for at, refusal := range refusals {
		if refusal != nil {
			j.note(note(NotImported, batch[at].File, refusal))
		}
	}
	return err
}

// remember records a page in the transaction that writes it, so that no crash can part the two.
func (j *job) remember(tx *store.Tx, p *prepared, shadowID string) error {
	key := j.keyOf(p.Page)
	err := tx.Exec(`INSERT INTO imported_pages VALUES (?, ?, ?, ?, ?, ?, ?, ?)
		ON CONFLICT (import_id, page_id) DO UPDATE SET file_hash = excluded.file_hash, title_hash = excluded.title_hash`,
		j.id, p.pageID, p.position, key.sourceID, key.key, p.Hash, derivedID(p.Title), p.earlier == nil)
	if err == nil && shadowID != "" {
		err = tx.Exec(`UPDATE imports SET shadow_id = ? WHERE id = ?`, shadowID, j.id)
	}
	if err != nil {
		return err
	}
	return saveNotes(tx, j.id, p.notes)
}

// update merges what has changed in a file into its page. Whatever people have done to the page stays.
func (j *job) update(ctx context.Context, p *prepared) error {
	retitled := p.earlier.titleHash != derivedID(p.Title)
	if p.staged && p.earlier.fileHash != p.Hash {
		p.flaw(Kept, fault.New(fault.StaleVersion, "the file has changed, but its page still awaits review; import it again after that"), nil)
	}
	if p.staged || !retitled && p.content.Equal(p.before) {
		if p.earlier.importID != j.id {
			j.unchanged++
		}
		j.note(p.notes...)
		return nil
	}
	if j.liesOpen(p.Page) {
		p.notes = nil
		p.flaw(Kept, fault.New(fault.Forbidden, "the page is restricted in the export but not here, so it stays as it is; restrict it and import again"), nil)
		j.note(p.notes...)
		return nil
	}
	if err := j.Workspace.CheckUnchanged(ctx, j.caller); err != nil {
		return err
	}
	oldTitle := ""
	if retitled && derivedID(p.earlier.title) == p.earlier.titleHash {
		oldTitle = p.earlier.title
	}
	merged, err := j.importing.Merge(ctx, p.pageID, p.before, p.content, func(tx *store.Tx, merged ops.Merged) error {
		for _, file := range p.files {
			if err := file.Save(tx, j.caller); err != nil {
				return err
			}
		}
		if err := j.remember(tx, p, merged.ShadowID); err != nil {
			return err
		}
		return tx.Exec(`INSERT INTO import_updates VALUES (?, ?, ?, ?, ?) ON CONFLICT (import_id, page_id) DO UPDATE SET version = excluded.version, content = excluded.content`,
			j.id, p.pageID, merged.Version, oldTitle, string(p.content.AppendJSON(nil)))
	})
	if err == nil && merged.Held > 0 {
		p.notes = nil
		p.flaw(Kept, fault.New(fault.StaleVersion, "the file has changed where people have edited the page, so their text stays there"), nil)
		j.note(p.notes...)
	}
	if err == nil && oldTitle != "" {
		err = j.importing.Rename(ctx, p.pageID, p.Title)
	}
	if refusal := fault.From(err); refusal != nil && refusal.Code != fault.ShadowClosed {
		j.note(note(NotImported, p.File, refusal))
		return nil
	}
	return err
}
