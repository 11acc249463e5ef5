package live

import (
	"context"
	"errors"
	"math"
	"slices"

	"stet/domain/doc"
	"stet/domain/fault"
	"stet/domain/step"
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
	const snapshotCost = 64 // commits
	if from == nil || nearest > from.Version+snapshotCost {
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

// stateAt returns a version from recent, or else from the log.
func (s *Service) stateAt(ctx context.Context, pageID string, recent []*State, version int) (*State, error) {
	if at := version - recent[0].Version; at >= 0 {
		return recent[at], nil
	}
	return s.advance(ctx, pageID, nil, version, func(*State) {})
}

// stepsSince returns the steps from a version to the last in recent. It builds none of the pages between.
func (s *Service) stepsSince(ctx context.Context, pageID string, recent []*State, version int) (steps step.List, err error) {
	if first := recent[0].Version; version < first {
		commits, err := s.readLog(ctx, pageID, version+1, first)
		if err != nil {
			return nil, err
		}
		for _, commit := range commits {
			logged, err := step.Parse(commit.stepsJSON)
			if err != nil || len(commits) != first-version {
				return nil, damagedLog(pageID, commit.Version, err)
			}
			steps = append(steps, logged...)
		}
		version = first
	}
	for _, state := range recent[version-recent[0].Version+1:] {
		steps = append(steps, state.steps...)
	}
	return steps, nil
}
