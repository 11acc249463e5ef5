// Package snapshot owns a page as JSON that needs no log to be read: its blocks with their ids and metadata, and its comments.
//
// It may import fault, doc and comment.
package snapshot

import (
	"cmp"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"stet/domain/comment"
	"stet/domain/doc"
	"stet/domain/fault"
)

const format = 1

// Snapshot is one page.
type Snapshot struct {
	Title   string
	Page    *doc.Node
	Threads []comment.Saved
}

type written struct {
	Format  int             `json:"stet_snapshot"`
	Title   string          `json:"title"`
	Page    jsontext.Value  `json:"page"`
	Threads []comment.Saved `json:"threads,omitzero"`
}

// JSON writes the snapshot.
func (s Snapshot) JSON() ([]byte, error) {
	return json.Marshal(written{format, s.Title, s.Page.AppendJSON(nil), s.Threads})
}

// Read refuses what JSON cannot have written.
func Read(text []byte) (Snapshot, error) {
	var read written
	if json.Unmarshal(text, &read) != nil || read.Format == 0 || read.Page == nil {
		return Snapshot{}, fault.New(fault.InvalidRequest, "it must be the whole content of export_document with output_format \"snapshot\"")
	}
	if read.Format != format {
		return Snapshot{}, fault.New(fault.InvalidRequest, "it has format %d, and this server reads format %d", read.Format, format)
	}
	page, err := doc.Parse(read.Page)
	if err == nil && len(page.BadIDs()) > 0 {
		err = fault.New(fault.InvalidRequest, "a block's id is missing, malformed or used twice; export the page again")
	}
	return Snapshot{read.Title, page, read.Threads}, cmp.Or(err, comment.Check(read.Threads))
}
