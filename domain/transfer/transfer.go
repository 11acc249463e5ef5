// Package transfer owns imports: it takes the pages that package source finds in an upload, points their
// links at each other, makes them through the executor, and keeps the record by which an import is
// reported, run again without doubles, and taken back.
//
// It may import the pure packages, store, workspace, live, review, ops and the packages under it.
package transfer

import (
	"context"
	"sync"

	"stet/domain/live"
	"stet/domain/ops"
	"stet/domain/review"
	"stet/domain/store"
	"stet/domain/workspace"
)

// Parts is what imports are made with.
type Parts struct {
	DB        *store.DB
	Workspace *workspace.Service
	Live      *live.Service
	Review    *review.Service
	Executor  *ops.Executor
}

// Service runs imports one at a time, which bounds their memory, and lets the second of two alike find the pages of the first.
type Service struct {
	Parts

	serving context.Context
	freed   store.Bell // rings as an import gives up its turn
	running sync.WaitGroup

	cancelElsewhere func(id string)
	tellProgress    func(heardProgress)

	mu        sync.Mutex
	jobs      map[string]*job
	elsewhere map[string]heardProgress
	uploads   map[string]int // by member, those on their way in or waiting
}

// New makes the service. Imports stop when serving ends.
func New(serving context.Context, parts Parts) *Service {
	s := &Service{Parts: parts, serving: serving, jobs: map[string]*job{}, elsewhere: map[string]heardProgress{}, uploads: map[string]int{}}
	s.share()
	return s
}

// Wait returns once no import is running.
func (s *Service) Wait() { s.running.Wait() }
