package main

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
)

// evaluation gives the assistant tasks with a real model, by each way, and checks what comes of them.
type evaluation struct {
	Eval  bool          `help:"Instead, evaluate the assistant with the model in $$STET_MODEL_URL, $$STET_MODEL and $$STET_MODEL_KEY."`
	Tasks string        `help:"With --eval, only the tasks whose names match this regular expression."`
	Ways  []string      `help:"With --eval, how requests are served." enum:"routed,agent" default:"routed,agent"`
	Limit time.Duration `help:"With --eval, how long one task may take." default:"2m"`
}

// attempt is one task, served one way.
type attempt struct {
	task       task
	way, route string
	failure    string // empty if it succeeded
	outOfScope int
	calls      int
	took       time.Duration
}

func (b *bench) evaluate(ctx context.Context) error {
	names, err := regexp.Compile(b.Tasks)
	if err != nil {
		return fmt.Errorf("--tasks: %w", err)
	}
	chosen := slices.DeleteFunc(allTasks(), func(t task) bool { return !names.MatchString(t.name) })
	corpus := os.Getenv("STET_CORPUS")
	switch {
	case len(chosen) == 0:
		return fmt.Errorf("no task matches %q; their names are like en-rewrite-3 and zh-question-1", b.Tasks)
	case corpus == "" || os.Getenv("STET_MODEL") == "":
		return errors.New("the evaluation needs pages in STET_CORPUS, and a model in STET_MODEL_URL and STET_MODEL; see docs/models.md")
	}
	s, err := b.startServer(ctx)
	if err != nil {
		return err
	}
	defer s.stop()
	var attempts []attempt
	for _, way := range b.Ways {
		for _, t := range chosen {
			a, err := s.attempt(ctx, filepath.Join(corpus, "pages"), t, way, b.Limit)
			if err != nil {
				return errors.Join(fmt.Errorf("%s, %s: %w", t.name, way, err), report(attempts))
			}
			fmt.Fprintf(os.Stderr, "%-14s %-6s %-10s %d calls %5.1f s  %.200s\n", t.name, way, a.route, a.calls, a.took.Seconds(), a.verdict())
			attempts = append(attempts, a)
		}
	}
	return report(attempts)
}

// runFacts is what the evaluation reads of a run's record.
type runFacts struct {
	Route    string `json:"route"`
	Calls    int    `json:"model_calls"`
	Messages []struct {
		Role    string `json:"role"`
		Content string `json:"content"`
	} `json:"messages"`
	Shadows []struct {
		ID      string `json:"id"`
		Changes []struct {
			PageID string `json:"document_id"`
			Status string `json:"status"`
		} `json:"changes"`
	} `json:"shadows"`
}

// attempt runs a task on a fresh copy of its page, and accepts whatever was staged.
func (s *server) attempt(ctx context.Context, pages string, t task, way string, limit time.Duration) (a attempt, err error) {
	a = attempt{task: t, way: way}
	source, err := os.ReadFile(filepath.Join(pages, t.file))
	if err != nil {
		return a, err
	}
	before, err := s.create(ctx, string(source))
	if err != nil {
		return a, err
	}
	target := slices.IndexFunc(before.blocks, func(b block) bool { return strings.Contains(b.Text, t.at) })
	if target < 0 {
		return a, fmt.Errorf("%s does not hold %q", t.file, t.at)
	}
	props := fields{"document_id": before.id, "mode": "review"}
	if t.selected {
		props["allowed_block_ids"] = []string{before.blocks[target].ID}
	}
	if way == "agent" {
		props["route"] = way
	}
	run, err := s.runWithin(ctx, limit, t.request, props, &a)
	if err != nil {
		return a, err
	}
	result := outcome{before: before, target: target}
	for _, message := range run.Messages {
		if message.Role == "assistant" {
			result.answer += message.Content
		}
	}
	if a.outOfScope, err = s.acceptAll(ctx, run, before.id); err != nil {
		return a, err
	}
	if result.after, err = s.read(ctx, before.id); err != nil {
		return a, err
	}
	a.judge(result)
	// A question must not find the copies of earlier tasks.
	return a, s.post(ctx, "/ops", fields{"operation": "delete_document", "document_id": before.id}, nil)
}

var runError = regexp.MustCompile(`"RUN_ERROR".*?"message":"((?:[^"\\]|\\.)*)"`)

// runWithin stops a run that reaches the limit, and returns its record either way.
func (s *server) runWithin(ctx context.Context, limit time.Duration, request string, props fields, a *attempt) (run runFacts, err error) {
	id := rand.Text()
	stopper := time.AfterFunc(limit, func() { _ = s.post(ctx, "/runs/"+id+"/stop", fields{}, nil) }) // it may just have ended
	var events []byte
	a.took, err = s.api(ctx, s.token, "/runs", fields{
		"threadId": id, "runId": id, "messages": []fields{{"id": id, "role": "user", "content": request}}, "forwardedProps": props,
	}, &events)
	if !stopper.Stop() {
		a.failure = "out of time"
	} else if found := runError.FindSubmatch(events); found != nil {
		a.failure = string(found[1])
	}
	if err == nil {
		err = s.post(ctx, "/runs/"+id, nil, &run)
	}
	a.route, a.calls = run.Route, run.Calls
	return run, err
}

// acceptAll counts the changes to other pages, which no task asks for.
func (s *server) acceptAll(ctx context.Context, run runFacts, pageID string) (elsewhere int, err error) {
	for _, shadow := range run.Shadows {
		pending := false
		for _, change := range shadow.Changes {
			if pending = pending || change.Status == "pending"; change.PageID != pageID {
				elsewhere++
			}
		}
		if pending && elsewhere == 0 {
			err = errors.Join(err, s.post(ctx, "/shadows/"+shadow.ID+"/accept", fields{}, nil))
		}
	}
	return elsewhere, err
}
