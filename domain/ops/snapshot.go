package ops

import (
	"cmp"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"stet/domain/doc"
	"stet/domain/fault"
	"stet/domain/review"
)

const snapshotFormat = 1

// snapshot is a page with its ids and metadata, which needs no log to be read.
type snapshot struct {
	Format int            `json:"stet_snapshot"`
	Title  string         `json:"title"`
	Page   jsontext.Value `json:"page"`
}

func writeSnapshot(title string, page *doc.Node) ([]byte, error) {
	return json.Marshal(snapshot{snapshotFormat, title, page.AppendJSON(nil)})
}

func readSnapshot(text string) (title string, page *doc.Node, err error) {
	var read snapshot
	if json.Unmarshal([]byte(text), &read) != nil || read.Format == 0 || read.Page == nil {
		return "", nil, fault.New(fault.InvalidRequest, `it must be the whole content of export_document with output_format "snapshot"`)
	}
	if read.Format != snapshotFormat {
		return "", nil, fault.New(fault.InvalidRequest, "it has format %d, and this server reads format %d", read.Format, snapshotFormat)
	}
	if page, err = doc.Parse(read.Page); err == nil && len(page.BadIDs()) > 0 {
		err = fault.New(fault.InvalidRequest, "a block's id is missing, malformed or used twice; export the page again")
	}
	return read.Title, page, err
}

type snapshotParams struct {
	Snapshot   string `json:"snapshot" jsonschema:"The content of a snapshot export."`
	DocumentID string `json:"document_id,omitempty" jsonschema:"The page whose content it replaces. By default it becomes a new page."`
	Title      string `json:"title,omitempty" jsonschema:"Of a new page. By default, the snapshot's."`
	ParentID   string `json:"parent_id,omitempty" jsonschema:"The page to put a new page under."`
}

var restoreFromExport = declare("restore_from_export", "Restore a snapshot export, with its ids and metadata, into a page or as a new one.",
	func(c *call, p snapshotParams) (action, error) {
		if p.DocumentID == "" {
			if err := checkSwitch(c.caller, create.Name); err != nil {
				return action{}, err
			}
		} else if p.Title+p.ParentID != "" {
			return action{}, fault.New(fault.InvalidRequest, "title and parent_id are for a new page; leave them out, or leave out document_id")
		}
		title, page, err := readSnapshot(p.Snapshot)
		if err != nil {
			return action{}, fault.Within(err, "snapshot")
		}
		if p.DocumentID != "" {
			return action{edit: func(e *editing) error { return e.Restore(page) }}, nil
		}
		return action{page: func(c *call) (review.PageChange, error) {
			for b := range doc.NewOutline(page).Root.Descendants() {
				if c.caller.IsAgent() && isLocked(b) {
					return review.PageChange{}, cannotLock(b.ID)
				}
			}
			return newPage(cmp.Or(p.Title, title), p.ParentID, page)
		}}, nil
	}, schemaOf[Writing]())
