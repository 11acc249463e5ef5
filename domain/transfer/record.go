package transfer

import (
	"context"
	"time"

	"stet/domain/fault"
	"stet/domain/store"
	"stet/domain/workspace"
)

// Status is where an import stands.
type Status string

// The statuses. A cancelled import has been taken back.
const (
	Running     Status = "running"
	Done        Status = "done"
	Failed      Status = "failed"
	Interrupted Status = "interrupted"
	Cancelled   Status = "cancelled"
	TakenBack   Status = "taken_back"
)

// Phase is what a running import is doing.
type Phase string

// The phases.
const (
	Waiting    Phase = "waiting"
	Reading    Phase = "reading"
	Writing    Phase = "writing"
	Cancelling Phase = "cancelling"
)

// Progress counts the pages of a phase.
type Progress struct {
	Phase Phase `json:"phase"`
	Done  int   `json:"done"`
	Total int   `json:"total"`
}

// Import is the record of one import.
type Import struct {
	ID        string     `json:"id"`
	Name      string     `json:"name"`
	ParentID  string     `json:"parent_id"`
	Products  []string   `json:"products"`
	Agent     string     `json:"agent,omitzero"`
	Status    Status     `json:"status"`
	Cause     string     `json:"cause,omitzero"`
	Progress  Progress   `json:"progress,omitzero"`
	Created   int        `json:"created"`
	Updated   int        `json:"updated"`
	Unchanged int        `json:"unchanged"`
	Failed    int        `json:"failed"`
	ShadowID  string     `json:"shadow_id,omitzero"`
	CreatedAt store.Time `json:"created_at"`
}

// MayBeTakenBack reports whether the import has ended, and left something.
func (i Import) MayBeTakenBack() bool {
	return i.Status != Running && i.Status != Cancelled && i.Status != TakenBack && i.Created+i.Updated > 0
}

// maxListed is how many imports List returns.
const maxListed = 100

// imports are their member's alone, as they name pages. An agent sees only those of its token.
func (s *Service) imports(ctx context.Context, caller workspace.Caller, id string) ([]Import, error) {
	all, err := store.All(ctx, s.DB, func(i *Import) []any {
		return []any{
			&i.ID, &i.Name, &i.ParentID, store.JSON(&i.Products), &i.Agent, &i.Status, &i.Cause, &i.Unchanged, &i.ShadowID, &i.CreatedAt,
			&i.Created, &i.Updated, &i.Failed,
		}
	}, `SELECT id, name, parent_id, products, agent, status, cause, unchanged, shadow_id, created_at,
			(SELECT COUNT(*) FROM imported_pages WHERE import_id = imports.id AND created = 1),
			(SELECT COUNT(*) FROM imported_pages WHERE import_id = imports.id AND created = 0),
			(SELECT COUNT(*) FROM import_notes WHERE import_id = imports.id AND kind = ?)
		FROM imports WHERE workspace_id = ? AND member_id = ? AND ? IN ('', token_id) AND ? IN ('', id)
		ORDER BY created_at DESC, id LIMIT ?`, NotImported, caller.Workspace.ID, caller.Member.ID, caller.Agent.TokenID, id, maxListed)
	for at := range all {
		if all[at].Status == Running {
			all[at].Progress = s.progressOf(all[at].ID)
		}
	}
	return all, err
}

// List returns the caller's latest imports, the newest first.
func (s *Service) List(ctx context.Context, caller workspace.Caller) ([]Import, error) {
	return s.imports(ctx, caller, "")
}

func (s *Service) find(ctx context.Context, caller workspace.Caller, id string) (Import, error) {
	found, err := s.imports(ctx, caller, id)
	if err == nil && (len(found) == 0 || id == "") {
		err = fault.New(fault.NotFound, "there is no import with the id %.40q", id)
	}
	if err != nil {
		return Import{}, err
	}
	return found[0], nil
}

// Await returns one of the caller's imports with its report, once that has ended or waiting has.
func (s *Service) Await(ctx, waiting context.Context, caller workspace.Caller, id string) (Report, error) {
	for waiting.Err() == nil {
		var ended chan struct{} // nil if it runs on another server
		if j := s.job(id); j != nil {
			ended = j.ended
		}
		if found, err := s.find(ctx, caller, id); err != nil || found.Status != Running && ended == nil {
			break
		}
		select {
		case <-ended:
		case <-time.After(glance):
		case <-waiting.Done():
		}
	}
	return s.report(ctx, caller, id)
}

func (s *Service) job(id string) *job {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.jobs[id]
}
