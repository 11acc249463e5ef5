package review

import (
	"context"
	"math"
	"slices"
	"time"

	"stet/domain/live"
	"stet/domain/store"
	"stet/domain/workspace"
)

const (
	// sittingLength is the longest time that one entry of a history covers.
	sittingLength = 10 * time.Minute
	// A history shows this many sittings at a time, or fewer once they hold shownCommits.
	shownSittings, shownCommits = 40, 10_000
)

// Sitting is commits that read as one version: one author's work within ten minutes, or that of several who wrote at once.
type Sitting struct {
	live.Entry          // its last commit
	First      int      // its first commit's version
	Names      []string // of its authors
}

// History returns a page's sittings from a version down, or from the latest if that is 0.
func (s *Service) History(ctx context.Context, caller workspace.Caller, pageID string, from int) (sittings []Sitting, err error) {
	if _, err := s.workspace.Page(ctx, caller, pageID); err != nil {
		return nil, err
	}
	if from <= 0 {
		from = math.MaxInt
	}
	var repair *live.Entry
	read, enough := 0, false
	err = s.live.Backward(ctx, pageID, from, func(entry live.Entry) bool {
		// A repair is told as part of the commit that needed it.
		if entry.Origin == live.System {
			repair = &entry
			return true
		}
		sitting := Sitting{Entry: entry, First: entry.Version, Names: []string{entry.MemberName}}
		if repair != nil {
			sitting.Version, sitting.Name, repair = repair.Version, repair.Name+entry.Name, nil
		}
		sittings = addEarlier(sittings, sitting)
		read++
		enough = len(sittings) > shownSittings || len(sittings) > 1 && read > shownCommits
		return !enough
	})
	if enough {
		sittings = sittings[:len(sittings)-1] // it has not been read to its beginning
	}
	return sittings, err
}

// addEarlier joins a commit to the sitting of its author, along with all that came between.
func addEarlier(sittings []Sitting, earlier Sitting) []Sitting {
	for i, later := range slices.Backward(sittings) {
		if earlier.Name != "" || !earlier.isLike(later) || later.At > earlier.At.Add(sittingLength) {
			break
		}
		if slices.Contains(later.Names, earlier.MemberName) {
			for _, between := range sittings[i+1:] {
				later.Names = append(later.Names, between.Names...)
			}
			later.First, later.Names = earlier.First, slices.Compact(slices.Sorted(slices.Values(later.Names)))
			return append(sittings[:i], later)
		}
		if later.Name != "" {
			break
		}
	}
	return append(sittings, earlier)
}

func (s Sitting) isLike(other Sitting) bool {
	return s.First > 1 && s.RunID == other.RunID && s.Origin == other.Origin && s.Deed() == other.Deed() && s.Deed() != "restore_version"
}

// Deed is what was done, if it was anything but writing: accept, undo, redo or restore_version.
func (s Sitting) Deed() string {
	if s.RunID != "" || s.Action == "restore_version" {
		return s.Action
	}
	return ""
}

// NameVersion gives a version a name, or takes it away if name is empty.
func (s *Service) NameVersion(ctx context.Context, caller workspace.Caller, pageID string, version int, name string) error {
	if err := caller.CheckDecide(); err != nil {
		return err
	}
	name, err := workspace.Title(name)
	if err != nil {
		return err
	}
	if _, err := s.Version(ctx, caller, pageID, version); err != nil {
		return err
	}
	return s.db.Write(ctx, func(tx *store.Tx) error {
		if err := tx.Exec(`INSERT INTO version_names VALUES (?, ?, ?) ON CONFLICT (page_id, version) DO UPDATE SET name = excluded.name`,
			pageID, version, name); err != nil {
			return err
		}
		return workspace.Audit(tx, caller, workspace.Deed{Operation: "name_version", PageID: pageID, Outcome: "done"})
	})
}
