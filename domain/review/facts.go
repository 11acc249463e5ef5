package review

import (
	"context"

	"github.com/go-json-experiment/json/jsontext"

	"stet/domain/doc"
	"stet/domain/workspace"
)

// Facts is the record of a run, from which what it proposed can be replayed.
type Facts struct {
	*Run      `json:",embed"`
	Shadows   []*Shadow   `json:"shadows"`
	Documents []PageFacts `json:"documents"`
}

// PageFacts is one page of a run: applying Steps to Base gives what the run proposed.
type PageFacts struct {
	PageID      string         `json:"document_id"`
	BaseVersion int            `json:"base_version"`
	Base        *doc.Node      `json:"base_json"`
	Steps       jsontext.Value `json:"steps_json"`
}

// Facts returns the record of a run.
func (s *Service) Facts(ctx context.Context, caller workspace.Caller, runID string) (*Facts, error) {
	run, err := s.Run(ctx, caller, runID)
	if err != nil {
		return nil, err
	}
	facts := &Facts{Run: run}
	if facts.Shadows, err = s.Shadows(ctx, caller, runID); err != nil {
		return nil, err
	}
	for _, shadow := range facts.Shadows {
		for _, p := range shadow.proposals {
			base, err := s.live.At(ctx, p.pageID, p.baseVersion)
			if err != nil {
				return nil, err
			}
			facts.Documents = append(facts.Documents, PageFacts{p.pageID, p.baseVersion, base, p.steps})
		}
	}
	return facts, nil
}
