package review

import (
	"context"
	"fmt"
	"slices"

	"stet/domain/diff"
	"stet/domain/doc"
	"stet/domain/fault"
	"stet/domain/live"
	"stet/domain/step"
	"stet/domain/workspace"
)

// Facts is the record of a run, from which what it proposed can be replayed.
type Facts struct {
	PublicID       string `json:"id"`
	PublicParentID string `json:"parent_run_id,omitzero"`
	*Run           `json:",embed"`
	Shadows        []*Shadow    `json:"shadows"`
	Documents      []PageFacts  `json:"documents"`
	Commits        []live.Entry `json:"commits"` // what became of it, with what the system added by itself
}

// PageFacts is one page of a run: applying Steps to Base gives what the run proposed.
type PageFacts struct {
	PageID      string    `json:"document_id"`
	Title       string    `json:"title"`
	BaseVersion int       `json:"base_version"` // 0 for a page that the run creates
	Base        *doc.Node `json:"base_json"`
	Steps       step.List `json:"steps_json"`
}

// Facts returns the record of a run.
func (s *Service) Facts(ctx context.Context, caller workspace.Caller, runID string) (*Facts, error) {
	run, err := s.Run(ctx, caller, runID)
	if err != nil {
		return nil, err
	}
	facts := &Facts{Run: run, PublicID: run.PublicID(), PublicParentID: run.PublicParentID()}
	if facts.Shadows, err = s.Shadows(ctx, caller, run.ID); err != nil {
		return nil, err
	}
	seen := map[string]bool{}
	for _, shadow := range facts.Shadows {
		for _, c := range shadow.Changes {
			seen[c.PageID] = true
		}
		for _, p := range shadow.proposals {
			page, err := s.workspace.PageEvenTrashed(ctx, caller, p.pageID)
			if err != nil {
				return nil, err
			}
			base, steps, err := s.open(ctx, p)
			if err != nil {
				return nil, err
			}
			facts.Documents = append(facts.Documents, PageFacts{p.pageID, page.Name(), p.baseVersion, base, steps})
		}
		for _, c := range filter(shadow.Changes, isCreation) {
			content, err := s.NewContent(ctx, c)
			if err != nil {
				return nil, err
			}
			facts.Documents = append(facts.Documents, PageFacts{c.PageID, c.Page.Title, 0, emptyPage(), diff.Steps(emptyPage(), content)})
		}
	}
	facts.Commits, err = s.live.OfRun(ctx, run.ID)
	facts.Commits = slices.DeleteFunc(facts.Commits, func(e live.Entry) bool { return !seen[e.PageID] })
	return facts, err
}

// Step shows what one of the steps does. They count from 1.
func (f PageFacts) Step(number int) (Comparison, error) {
	if number < 1 || number > len(f.Steps) {
		return Comparison{}, fault.New(fault.NotFound, "the run has steps 1 to %d on this page", len(f.Steps))
	}
	before, err := f.Steps[:number-1].Apply(f.Base)
	var after *doc.Node
	if err == nil {
		after, err = f.Steps[number-1].Apply(before)
	}
	if err == nil {
		before, err = withDistinctIDs(before)
	}
	if err == nil {
		after, err = withDistinctIDs(after)
	}
	if err != nil {
		return Comparison{}, fmt.Errorf("replaying the steps on page %s: %s", f.PageID, err.Error())
	}
	return NewComparison(f.PageID, 0, diff.Compare(before, after)), nil
}
