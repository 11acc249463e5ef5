package main

import (
	"context"
	"crypto/rand"
	"fmt"
)

var modes = []string{"review", "auto"}

// eachStory makes a row for each story in each mode, on a page of its own.
func eachStory(ctx context.Context, b *bench, s *server, measure func(st story, pageID, mode string) (row, error)) (rows []row, err error) {
	stories, err := b.library.stories()
	if err != nil {
		return nil, err
	}
	for _, st := range stories {
		for _, mode := range modes {
			p, err := s.create(ctx, st.source)
			if err != nil {
				return nil, err
			}
			r, err := measure(st, p.id, mode)
			if err != nil {
				return nil, fmt.Errorf("%s in mode %s: %w", st.path, mode, err)
			}
			r.work = fmt.Sprintf("%s, mode %s (%s)", r.work, mode, st.file)
			rows = append(rows, r)
		}
	}
	return rows, nil
}

func chatApply(ctx context.Context, b *bench, s *server) ([]row, error) {
	return eachStory(ctx, b, s, func(st story, pageID, mode string) (row, error) {
		taken, err := repeat(20, func(round int) (float64, error) {
			return s.ask(ctx, st, pageID, mode, st.requests[round%len(st.requests)])
		})
		return row{"Chat edit applied", "ms", taken, peer{name: "published editor: 42 ms (stated)"}, target{atMost: 4}}, err
	})
}

// ask returns a run's apply_ms, once it has checked the edit and undone it.
func (s *server) ask(ctx context.Context, st story, pageID, mode, request string) (float64, error) {
	runID := rand.Text()
	err := s.post(ctx, "/runs", fields{
		"threadId": pageID, "runId": runID, "messages": []fields{{"id": runID, "role": "user", "content": request}},
		"forwardedProps": fields{"document_id": pageID, "mode": mode},
	}, nil)
	if err != nil {
		return 0, err
	}
	var run struct {
		ApplyMS float64 `json:"apply_ms"`
		Shadows []struct {
			ID string `json:"id"`
		} `json:"shadows"`
	}
	if err := s.post(ctx, "/runs/"+runID, nil, &run); err != nil {
		return 0, err
	}
	if len(run.Shadows) != 1 {
		return 0, fmt.Errorf("nothing came of the request %s", request)
	}
	if mode == "review" {
		if err := s.expect(ctx, pageID, st.before); err != nil {
			return 0, err
		}
		if err := s.post(ctx, "/shadows/"+run.Shadows[0].ID+"/accept", fields{}, nil); err != nil {
			return 0, err
		}
	}
	if err := s.expect(ctx, pageID, st.after); err != nil {
		return 0, err
	}
	return run.ApplyMS, s.post(ctx, "/runs/"+runID+"/undo", fields{}, nil)
}

func chatPaint(ctx context.Context, b *bench, s *server) ([]row, error) {
	return eachStory(ctx, b, s, func(st story, pageID, mode string) (row, error) {
		taken, err := b.node(ctx, s, b.script("chat.js"), fields{
			"id": pageID, "mode": mode, "requests": st.requests, "first": st.first, "added": addition, "after": st.after, "count": 3 * b.rounds(),
		})
		return row{"Chat edit, Enter to paint", "ms", taken, peer{name: "published editor: 788 ms (stated)"}, target{atMost: 75}}, err
	})
}
