package ops

import (
	"cmp"

	"stet/domain/comment"
	"stet/domain/doc"
	"stet/domain/fault"
	"stet/domain/live"
	"stet/domain/review"
	"stet/domain/snapshot"
	"stet/domain/store"
	"stet/domain/workspace"
)

func (c *call) writeSnapshot(page *doc.Node) ([]byte, error) {
	written := snapshot.Snapshot{Title: c.title(), Page: page}
	if c.stage.Head != nil {
		listing, err := c.comments.List(c.ctx, c.caller, c.shared.DocumentID)
		if err != nil {
			return nil, err
		}
		written.Threads = listing.Dump()
	}
	return written.JSON()
}

// loadThreads adds to a page the comments of a snapshot that has just been restored into it.
func (c *call) loadThreads(tx *live.Tx) {
	if head, pageID := c.stage.Head, c.shared.DocumentID; len(c.threads) > 0 {
		tx.Store(func(sql *store.Tx) error {
			return comment.Load(c.ctx, sql, c.caller, pageID, head.Page, head.Version, c.threads)
		})
		tx.Afterwards(func() { c.comments.Announce(pageID) })
	}
}

type snapshotParams struct {
	Snapshot   string `json:"snapshot" jsonschema:"The content of a snapshot export."`
	DocumentID string `json:"document_id,omitempty" jsonschema:"The page whose content it replaces. By default it becomes a new page."`
	Title      string `json:"title,omitempty" jsonschema:"Of a new page. By default, the snapshot's."`
	ParentID   string `json:"parent_id,omitempty" jsonschema:"The page to put a new page under."`
}

var restoreFromExport = declare("restore_from_export", "Restore a snapshot export, with its ids, metadata and comments, into a page or as a new one.",
	func(c *call, p snapshotParams) (action, error) {
		if p.DocumentID == "" {
			if err := checkSwitch(c.caller, create.Name); err != nil {
				return action{}, err
			}
		} else if p.Title+p.ParentID != "" {
			return action{}, fault.New(fault.InvalidRequest, "title and parent_id are for a new page; leave them out, or leave out document_id")
		}
		read, err := snapshot.Read([]byte(p.Snapshot))
		if err != nil {
			return action{}, fault.Within(err, "snapshot")
		}
		if p.DocumentID != "" {
			c.threads = read.Threads
			return action{edit: func(e *editing) error { return e.Restore(read.Page) }}, nil
		}
		return action{page: func(c *call) (review.PageChange, error) {
			if err := checkUnlocked(c.caller, read.Page); err != nil {
				return review.PageChange{}, err
			}
			change, err := newPage(cmp.Or(p.Title, read.Title), p.ParentID, read.Page)
			change.Threads = read.Threads
			return change, err
		}}, nil
	}, schemaOf[Writing]())

// checkUnlocked keeps an agent from locking blocks by making a page that has them.
func checkUnlocked(caller workspace.Caller, page *doc.Node) error {
	for b := range doc.NewOutline(page).Root.Descendants() {
		if caller.IsAgent() && isLocked(b) {
			return cannotLock(b.ID)
		}
	}
	return nil
}
