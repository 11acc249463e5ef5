// Package workspace owns members, their sessions and tokens, the tree of pages,
// and the one place that says who may do what.
//
// It may import fault, doc, store and throttle.
package workspace

import (
	"context"
	"strings"
	"sync"
	"sync/atomic"
	"unicode"
	"unicode/utf8"

	"stet/domain/fault"
	"stet/domain/store"
)

// Service is the way in to all workspaces of one server.
type Service struct {
	guesses guesses
	db      *store.DB
	// lastVisits holds the id of the page that each member opened last.
	lastVisits sync.Map
	restoredAt atomic.Pointer[store.Time]
}

// New makes the service.
func New(db *store.DB) *Service { return &Service{db: db, guesses: newGuesses()} }

// Workspace is one team's pages and members.
type Workspace struct{ ID, Name string }

// changeRights is a write that may take rights from someone, whose sockets and streams must then prove theirs again.
func (s *Service) changeRights(ctx context.Context, write func(*store.Tx) error) error {
	return s.db.Write(ctx, func(tx *store.Tx) error {
		tx.Recheck()
		return write(tx)
	})
}

// mustAffect runs a statement, and returns missing if it touches no row.
func mustAffect(tx *store.Tx, missing error, statement string, args ...any) error {
	changed, err := tx.Affect(statement, args...)
	if err == nil && changed == 0 {
		return missing
	}
	return err
}

// line checks a name or title and sets it on one line.
func line(what fault.Words, text string, limit int) (string, error) {
	if !utf8.ValidString(text) {
		return "", fault.New(fault.InvalidRequest, "%s is not valid UTF-8", what)
	}
	text = strings.TrimSpace(strings.Join(strings.FieldsFunc(text, unicode.IsControl), " "))
	if utf8.RuneCountInString(text) > limit {
		return "", fault.New(fault.TooLarge, "%s is longer than %d characters; shorten it", what, limit)
	}
	return text, nil
}

func requiredLine(what fault.Words, text string) (string, error) {
	text, err := line(what, text, 100)
	if err == nil && text == "" {
		return "", fault.New(fault.InvalidRequest, "%s is empty; give one", what)
	}
	return text, err
}

func setOf(ids []string) map[string]bool {
	set := make(map[string]bool, len(ids))
	for _, id := range ids {
		set[id] = true
	}
	return set
}
