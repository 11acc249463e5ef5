package assistant

import (
	"context"
	"time"

	"stet/domain/review"
	"stet/domain/store"
)

// A run goes on at the server that began it. Where servers share the database, it is stored
// from its start and as it grows, so that any of them can follow it, and tell if its server has died.

// shareEvery is how long a run's events gather before they are stored for the other servers.
const shareEvery = 50 * time.Millisecond

func (s *Service) share() {
	s.stopElsewhere = store.Signal(s.DB, "stop run", func(_, id string) { s.stopHere(id) })
	s.tellErased = store.Signal(s.DB, "pages erased", func(_ string, ids []string) { s.noteErased(ids) })
	s.tellGrown = store.Signal(s.DB, "run grew", func(string, struct{}) { s.grownElsewhere.Ring() })
}

// claim stores a run before it begins, as this server's. first may find that it need not, and is run in the same transaction.
func (t *turn) claim(ctx context.Context, first func(*store.Tx) (goOn bool, err error)) (claimed bool, err error) {
	err = t.DB.Write(ctx, func(tx *store.Tx) (err error) {
		if claimed, err = first(tx); !claimed || err != nil {
			return err
		}
		if err := t.run.Save(tx); err != nil {
			return err
		}
		t.release, err = t.DB.Hold(ctx, review.HoldOf(t.run.ID))
		return err
	})
	if err != nil && t.release != nil {
		t.release()
	}
	return claimed && err == nil, err
}

func (t *turn) keepSharing(ctx context.Context) {
	for ctx.Err() == nil {
		grew := t.grew.Next()
		// A write that fails is made up for by the next.
		_ = t.DB.Write(ctx, func(tx *store.Tx) error {
			t.mu.Lock()
			run, events := t.asked, t.events
			run.Extras.Drawn = t.run.Extras.Drawn
			t.mu.Unlock()
			if err := run.SaveExtras(tx); err != nil {
				return err
			}
			_, err := t.saveEvents(tx, &run, events)
			return err
		})
		time.Sleep(shareEvery)
		select {
		case <-grew:
		case <-ctx.Done():
		}
	}
}

// followStored is Follow for a run that another server has.
func (s *Service) followStored(ctx context.Context, p progress, yield func([]Event, error) bool) {
	for sent := 0; yield(p.events[sent:], nil) && !p.ended(); {
		for sent = len(p.events); len(p.events) == sent; {
			grown := s.grownElsewhere.Next()
			if err := s.readOn(ctx, &p); err != nil && !store.IsUnreachable(err) {
				yield(nil, err)
				return
			}
			if len(p.events) > sent {
				break
			}
			select {
			case <-grown:
			case <-time.After(time.Second):
			case <-ctx.Done():
				return
			}
		}
	}
}
