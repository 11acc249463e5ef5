package review

import (
	"slices"

	"stet/domain/comment"
	"stet/domain/diff"
	"stet/domain/doc"
	"stet/domain/markdown"
	"stet/domain/store"
	"stet/domain/workspace"
)

// WholePage is the kind of a change that creates, renames, moves or deletes a page.
const WholePage diff.Kind = "document"

// Decision is where a change stands.
type Decision string

// The decisions. Pending and InConflict are undecided.
const (
	Pending    Decision = "pending"
	InConflict Decision = "conflict"
	Accepted   Decision = "accepted"
	Rejected   Decision = "rejected"
)

// Change is the unit of review.
type Change struct {
	ID      string      `json:"id"`
	PageID  string      `json:"document_id"`
	BlockID string      `json:"block_id"`
	Kind    diff.Kind   `json:"kind"`
	Status  Decision    `json:"status"`
	Before  string      `json:"before"`
	After   string      `json:"after"`
	Reason  string      `json:"reason,omitzero"` // of a conflict, or the reviewer's for rejecting
	Undone  bool        `json:"undone,omitzero"`
	Page    *PageChange `json:"document,omitzero"`

	proposalID string
	position   int
	decidedBy  string
	version    int // of the commit that last applied or reverted it; 0 if there was nothing to do, and negated while its undoing is owed
	stored     bool
	storedPage *storedPageChange // until it is opened
	dirty      bool
}

// PageChange is what a change of kind WholePage does.
type PageChange struct {
	workspace.PageChange `json:",embed"`
	// Seen holds the version of each page that a delete takes. It conflicts if people have changed any, or added one.
	Seen map[string]int `json:"-"`
	// Subpages counts those of them that are under the page, and that the reader of the change may see.
	Subpages int `json:"subpages,omitzero"`
	// Within lists, for a page under one that is itself only proposed, the pages from which that one takes its restrictions.
	Within []string `json:"within,omitempty"`
	// Threads are those of a new page that is restored from a snapshot.
	Threads []comment.Saved `json:"threads,omitzero"`
	// ParentName is the title that the parent had, for people to read.
	ParentName string    `json:"parent_title,omitzero"`
	Content    *doc.Node `json:"-"` // of a new page; read from the database only when needed
	// Encoded is Content as JSON, if that was made beforehand so that the database's one writer need not.
	Encoded []byte `json:"-"`
	// Files are on disk already, and become the attachments of a new page.
	Files []workspace.Attachment `json:"files,omitempty"`
	// Copies holds, by the id of each attachment that a new page copies, the id of its own.
	Copies map[string]string `json:"copies,omitempty"`
	// Below holds the pages to make under a new one, each after its parent. They are never staged.
	Below []PageChange `json:"-"`
}

// PutUnder notes that the page's parent is only proposed.
func (c *PageChange) PutUnder(parent *PageChange) {
	within := slices.Concat(parent.Within, []string{parent.ParentID, parent.CopyOf})
	c.ParentName, c.Within = parent.Title, slices.DeleteFunc(within, func(id string) bool { return id == "" })
}

// storedPageChange is a PageChange with what no reader is told: it names pages that may be hidden from them.
type storedPageChange struct {
	PageChange `json:",embed"`
	Versions   map[string]int `json:"seen,omitzero"`
}

func (c *PageChange) stored() *storedPageChange {
	if c == nil {
		return nil
	}
	return &storedPageChange{*c, c.Seen}
}

// Undecided reports whether the change still waits for a person.
func (c *Change) Undecided() bool { return c.Status == Pending || c.Status == InConflict }

func (c *Change) inPair() diff.Change { return diff.Change{Kind: c.Kind, BlockID: c.BlockID} }

func (c *Change) settle(status Decision, reason string, by workspace.Caller) {
	c.Status, c.Reason, c.decidedBy, c.dirty = status, reason, by.Member.ID, true
}

// Describe writes out the differences of a pair as pending changes to a page.
func Describe(pageID string, pair diff.Pair, differences []diff.Change) []*Change {
	changes := make([]*Change, len(differences))
	for i, d := range differences {
		before, after := pair.Sides(d)
		changes[i] = &Change{
			ID: store.NewID(), PageID: pageID, BlockID: d.BlockID, Kind: d.Kind, Status: Pending,
			Before: Markdown(before), After: Markdown(after),
		}
	}
	return changes
}

// DescribePage writes out a whole-page operation as a pending change.
func DescribePage(change PageChange) *Change {
	c := &Change{ID: store.NewID(), PageID: change.PageID, Kind: WholePage, Status: Pending, Page: &change}
	switch change.Action {
	case workspace.Create:
		c.After = markdown.Format(change.Content)
	case workspace.Rename:
		c.Before, c.After = change.OldTitle, change.Title
	case workspace.Delete:
		c.Before, change.Subpages = change.Title, max(len(change.Seen)-1, 0)
	}
	return c
}

// Markdown writes one side of a change.
func Markdown(block *doc.Node) string {
	if block == nil {
		return ""
	}
	return markdown.FormatBlocks([]*doc.Node{block})
}

var conflictReasons = map[diff.Conflict]string{
	diff.Edited:    "the same text was edited in the meantime",
	diff.Gone:      "the block was deleted in the meantime",
	diff.Misplaced: "the page has no place for the block any more",
}
