// Package review owns what agents propose and what becomes of it: runs, their
// shadows and changes, accepting, rejecting and undoing.
//
// It may import the pure packages, store, workspace, live and comment.
package review

import (
	"time"

	"stet/domain/live"
	"stet/domain/store"
	"stet/domain/workspace"
)

// DefaultShadowLife is how long a shadow waits for review.
const DefaultShadowLife = 14 * 24 * time.Hour

// generatingLife is how long an agent that has more to add may be silent.
const generatingLife = 2 * time.Minute

// Service is the way in to runs and shadows.
type Service struct {
	db         *store.DB
	workspace  *workspace.Service
	live       *live.Service
	shadowLife time.Duration
	decided    store.Bell // rings whenever any shadow is decided on
}

// New makes the service. A shadow expires shadowLife after its agent last added to it.
func New(db *store.DB, workspaces *workspace.Service, pages *live.Service, shadowLife time.Duration) *Service {
	s := &Service{db: db, workspace: workspaces, live: pages, shadowLife: shadowLife}
	db.Listen(s.hear)
	return s
}
