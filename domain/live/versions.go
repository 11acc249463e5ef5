package live

import (
	"context"
	"errors"
	"math"
	"slices"

	"stet/domain/doc"
	"stet/domain/fault"
)

// load reads a page, or what other servers have added to it.
func (s *Service) load(ctx context.Context, p *page) (err error) {
	if !p.isBehind() {
		return nil
	}
	p.loading.Lock()
	defer p.loading.Unlock()
	if !p.isBehind() {
		return nil
	}
	doubts := p.doubts.Load()
	defer func() {
		if err == nil {
			p.settled.Store(doubts)
		}
	}()
	if p.recent.Load() != nil {
		if err := s.follow(ctx, p, doubts != p.settled.Load()); !errors.Is(err, errRewritten) {
			return err
		}
		// PostgreSQL has lost commits, as a standby may that takes over. Editors find that out as they do after a restore.
		p.known.Store(0)
	}
	debt := 0
	head, err := s.advance(ctx, p.id, nil, math.MaxInt, func(state *State) { debt += state.debt() })
	if err != nil {
		return err
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.dropEditors()
	clear(p.lastSeq)
	p.debt = debt
	p.recent.Store(&[]*State{head})
	return nil
}

// advance reaches a version from an earlier state, or from a snapshot if that is nearer.
func (s *Service) advance(ctx context.Context, pageID string, from *State, to int, visit func(*State)) (*State, error) {
	nearest, err := s.snapshotBefore(ctx, pageID, to)
	if err != nil {
		return nil, err
	}
	if from == nil || nearest > from.Version+maxRecent {
		if from, err = s.readSnapshot(ctx, pageID, nearest); err != nil {
			return nil, err
		}
	}
	return s.replay(ctx, pageID, from, to, visit)
}

// At returns a page as it was at one version.
func (s *Service) At(ctx context.Context, pageID string, version int) (*doc.Node, error) {
	pages, err := s.Versions(ctx, pageID, []int{version})
	return pages[version], err
}

// Versions is At for several versions. It costs the log between them and their snapshots, not the whole history.
func (s *Service) Versions(ctx context.Context, pageID string, versions []int) (map[int]*doc.Node, error) {
	p, err := s.hold(ctx, pageID)
	if err != nil {
		return nil, err
	}
	defer s.release(p)
	recent, pages := *p.recent.Load(), map[int]*doc.Node{}
	var state *State
	for _, version := range slices.Compact(slices.Sorted(slices.Values(versions))) {
		if err := checkVersion(recent, version); err != nil {
			return nil, err
		}
		if at := version - recent[0].Version; at >= 0 {
			state = recent[at]
		} else if state, err = s.advance(ctx, pageID, state, version, func(*State) {}); err != nil {
			return nil, err
		}
		pages[version] = state.Page
	}
	return pages, nil
}

func checkVersion(recent []*State, version int) error {
	if head := recent[len(recent)-1].Version; version < 1 || version > head {
		return fault.New(fault.StaleVersion, "the page has versions 1 to %d, and no version %d; read it again", head, version)
	}
	return nil
}

// since calls visit with the state at a version and then with each later one in recent.
func (s *Service) since(ctx context.Context, pageID string, recent []*State, version int, visit func(*State)) error {
	if err := checkVersion(recent, version); err != nil {
		return err
	}
	if version < recent[0].Version {
		first, err := s.advance(ctx, pageID, nil, version, func(*State) {})
		if err != nil {
			return err
		}
		visit(first)
		if _, err := s.replay(ctx, pageID, first, recent[0].Version, visit); err != nil {
			return err
		}
		version = recent[0].Version + 1
	}
	for _, state := range recent[version-recent[0].Version:] {
		visit(state)
	}
	return nil
}
