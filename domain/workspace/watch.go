package workspace

import (
	"context"
	"slices"
	"sync"

	"stet/domain/fault"
)

// ErrRoleChanged ends what was begun under another role.
var ErrRoleChanged = fault.New(fault.Forbidden, "your role has changed; try again")

// CheckUnchanged refuses a caller who has since left their workspace or been given another role.
func (s *Service) CheckUnchanged(ctx context.Context, caller Caller) error {
	now, err := callers(ctx, s.db, caller.Member.ID)
	if err == nil && !slices.ContainsFunc(now, caller.SameStanding) {
		return ErrRoleChanged
	}
	return err
}

// SameStanding reports whether two callers have one role in one workspace.
func (c Caller) SameStanding(other Caller) bool {
	return c.Workspace.ID == other.Workspace.ID && c.Role == other.Role
}

// Watch holds something that stays open, such as a socket or a stream, to the rights that it began with.
type Watch struct {
	service *Service
	admit   func(context.Context) error

	mu      sync.Mutex
	changed <-chan struct{}
	lost    error
}

// Watch calls admit now, and again after every write that may have taken rights away.
// The context that it returns ends with ctx, or with admit's first refusal as its cause.
func (s *Service) Watch(ctx context.Context, admit func(context.Context) error) (context.Context, *Watch) {
	// Listening begins before the check, so that no change can fall between the two.
	w := &Watch{service: s, admit: admit, changed: s.db.Rights()}
	w.lost = admit(context.WithoutCancel(ctx))
	admitted, end := context.WithCancelCause(ctx)
	go func() {
		for admitted.Err() == nil {
			next := s.db.Rights()
			if err := w.Check(admitted); err != nil {
				end(err)
			}
			select {
			case <-next:
			case <-admitted.Done():
			}
		}
	}()
	return admitted, w
}

// Check returns why the rights were lost, if they were. Called before each thing that is
// sent or taken, it lets nothing through that came after the loss. It seldom reads the database.
func (w *Watch) Check(ctx context.Context) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	select {
	case <-w.changed:
		if w.changed = w.service.db.Rights(); w.lost == nil {
			w.lost = w.admit(context.WithoutCancel(ctx))
		}
	default:
	}
	return w.lost
}
