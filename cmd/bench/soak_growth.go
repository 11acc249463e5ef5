package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"time"
)

const (
	growthBy = 8
	// The large page may cost this many times what as much text in small pages does. A square would make it growthBy.
	worstGrowth = 3
	// Below this a cost is mostly noise.
	leastCost = 150 * time.Millisecond
)

// compareGrowth takes each shape through a whole review, and fails if any stage's cost grows much faster than the page.
func (b *bench) compareGrowth(ctx context.Context) (failures error) {
	s, err := b.startSoakServer(ctx)
	if err != nil {
		return err
	}
	defer s.stop()
	fmt.Printf("Server CPU in ms, for %d small pages and for one as large as all of them:\n", growthBy)
	for _, each := range shapes {
		if len(b.Only) > 0 && !slices.Contains(b.Only, each.name) {
			continue
		}
		small, err := s.costs(ctx, each, each.small, growthBy)
		large, failed := s.costs(ctx, each, growthBy*each.small, 1)
		// One sample may also hold a collection of garbage, or indexing, that another stage caused.
		again, failedAgain := s.costs(ctx, each, growthBy*each.small, 1)
		if err := cmp.Or(err, failed, failedAgain); err != nil {
			failures = errors.Join(failures, fmt.Errorf("%s: %w", each.name, err))
			continue
		}
		fmt.Printf("%-17s", each.name)
		for i, stage := range large {
			stage.cpu = min(stage.cpu, again[i].cpu)
			fmt.Printf(" %s %d:%d", stage.name, small[i].cpu.Milliseconds(), stage.cpu.Milliseconds())
			if stage.cpu > max(leastCost, worstGrowth*small[i].cpu) {
				failures = errors.Join(failures, fmt.Errorf("%s: to %s the large page costs %d times as much", each.name, stage.name, stage.cpu/small[i].cpu))
			}
		}
		fmt.Println()
	}
	return failures
}

type stage struct {
	name string
	work func() error
	cpu  time.Duration
}

func (s soakServer) costs(ctx context.Context, of shape, n, times int) (stages []stage, err error) {
	before, after := of.pages(n)
	var p page
	var shadow staged
	var decided struct {
		Status string `json:"status"`
	}
	view := func(path string) error {
		request, err := http.NewRequestWithContext(ctx, http.MethodGet, s.url+path, nil)
		if err == nil {
			_, _, err = send(s.browser, request)
		}
		return err
	}
	rewrite := func(token, content string, reply any) error {
		_, err := s.api(ctx, token, "/ops", fields{"operation": "markdown_edit", "document_id": p.id, "full_content": content, "base_version": 1}, reply)
		return err
	}
	stages = []stage{
		{name: "parse", work: func() (err error) { p, err = s.create(ctx, before); return err }},
		{name: "stage", work: func() error { return rewrite(s.agent, after, &shadow) }},
		// A person's words at both ends make the accept and the undo true merges.
		{name: "edit", work: func() error { return rewrite(s.token, "Mine.\n\n"+before+" mine", nil) }},
		{name: "show", work: func() error { return view("/d/" + p.id) }},
		{name: "accept", work: func() error { return s.post(ctx, "/shadows/"+shadow.ShadowID+"/accept", fields{}, &decided) }},
		{name: "compare", work: func() error { return view("/d/" + p.id + "/history?from=1") }},
		{name: "undo", work: func() error {
			if decided.Status == "pending_review" {
				return nil // all of it is in conflict
			}
			return s.post(ctx, "/runs/"+shadow.RunID+"/undo", fields{}, nil)
		}},
	}
	for range times {
		for i, each := range stages {
			cpu, err := s.cpu(each.work)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", each.name, err)
			}
			stages[i].cpu += cpu
		}
	}
	return stages, nil
}
