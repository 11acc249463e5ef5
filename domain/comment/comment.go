// Package comment owns threads of comments, where on its page each is, and the
// inbox that tells members of them and of mentions. None of it is in a page's content.
//
// It may import the pure packages, store, workspace and live.
package comment

import (
	"stet/domain/anchor"
	"stet/domain/live"
	"stet/domain/store"
	"stet/domain/workspace"
)

// Limits.
const (
	MaxBody     = 10_000 // characters
	MaxMentions = 50     // in one comment
	MaxComments = 500    // in one thread
	MaxThreads  = 5_000  // on one page
)

// Service is the way in to comments and the inbox.
type Service struct {
	db        *store.DB
	workspace *workspace.Service
	live      *live.Service
}

// New makes the service, which from then on hears of mentions in pages.
func New(db *store.DB, workspaces *workspace.Service, pages *live.Service) *Service {
	s := &Service{db: db, workspace: workspaces, live: pages}
	pages.OnCommit(s.watchMentions)
	return s
}

// Thread is a comment with its replies.
type Thread struct {
	ID         string
	Quote      string // the text that it was on when it began
	ResolvedBy string // a name; empty while it is open
	Comments   []Comment
	anchor.Place

	anchor  anchor.Anchor
	version int // that anchor is of
}

// Comment is one entry of a thread.
type Comment struct {
	ID        string     `json:"id"`
	Author    string     `json:"author"`
	Email     string     `json:"author_email"`
	Agent     string     `json:"agent,omitzero"` // that wrote it for the author
	Body      string     `json:"body"`
	CreatedAt store.Time `json:"created_at"`
	EditedAt  store.Time `json:"edited_at,omitzero"`
	// RunID is that of a suggestion, or of the assistant's answer to the thread.
	RunID string `json:"run_id,omitzero"`
	// Restored marks a comment from a snapshot for whose author nobody vouches.
	Restored bool `json:"restored,omitzero"`

	MemberID string `json:"-"`
	mentions []string
}

// IsDeleted reports whether the comment only holds the place of a thread's first, for the replies to it.
func (c Comment) IsDeleted() bool { return c.Body == "" && c.RunID == "" }
