package main

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"
)

// action is one thing that a person or an agent does. Without work it only prepares or checks, and makes no row.
type action struct {
	work   string
	target target
	do     func() (time.Duration, error)
}

func untimed(do func() error) action {
	return action{do: func() (time.Duration, error) { return 0, do() }}
}

// stopwatch times all of do.
func stopwatch(do func() error) func() (time.Duration, error) {
	return func() (time.Duration, error) {
		began := time.Now()
		err := do()
		return time.Since(began), err
	}
}

// inTurn goes through the actions count times, after a round that only warms up.
func inTurn(count int, actions ...action) (rows []row, err error) {
	taken := make([]samples, len(actions))
	for range count + 1 {
		for i, each := range actions {
			took, err := each.do()
			if err != nil {
				return nil, fmt.Errorf("%s: %w", cmp.Or(each.work, "a check"), err)
			}
			taken[i] = append(taken[i], milliseconds(took))
		}
	}
	for i, each := range actions {
		if each.work != "" {
			rows = append(rows, row{work: each.work, unit: "ms", stet: taken[i][1:], target: each.target})
		}
	}
	return rows, nil
}

// atSizes does the same work at two sizes, each on a new server, and sets the small one's figures beside the large one's.
// things names what is counted.
func atSizes(things string, small, large int, measure func(context.Context, *bench, visitor, int) ([]row, error)) benchmarkFunc {
	return func(ctx context.Context, b *bench, s *server) ([]row, error) {
		var sides [2][]row
		for i, size := range []int{small, large} {
			var err error
			if i > 0 {
				s.stop()
				if s, err = b.startServer(ctx); err != nil {
					return nil, err
				}
				defer s.stop()
			}
			v, err := s.visit(ctx)
			if err == nil {
				sides[i], err = measure(ctx, b, v, size)
			}
			if err != nil {
				return nil, fmt.Errorf("with %d %s: %w", size, things, err)
			}
		}
		rows := sides[1]
		for i := range rows {
			rows[i].work = fmt.Sprintf("%s %s: %s", thousands(large), things, rows[i].work)
			rows[i].peer = peer{"With " + thousands(small), sides[0][i].stet}
		}
		return rows, nil
	}
}

// visitor is Ana on a server, with a browser's sign-in and an agent.
type visitor struct {
	*server
	browser *http.Client
	agent   string // its token
}

func (s *server) visit(ctx context.Context) (v visitor, err error) {
	v.server = s
	if v.agent, err = s.run(ctx, "token", "add", "--email", ana, "--agent", "Benchmark", "--allow", "all"); err != nil {
		return v, err
	}
	v.browser, err = s.signIn(ctx)
	return v, err
}

// browse gets a path, or posts a form to it, and fails unless the answer holds some text.
func (v visitor) browse(ctx context.Context, path string, form url.Values, holds string) (time.Duration, error) {
	method := http.MethodGet
	if form != nil {
		method = http.MethodPost
	}
	request, err := http.NewRequestWithContext(ctx, method, v.url+path, strings.NewReader(form.Encode()))
	if err != nil {
		return 0, err
	}
	if form != nil {
		request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
		request.Header.Set("HX-Request", "true")
	}
	html, took, err := send(v.browser, request)
	if err == nil && !bytes.Contains(html, []byte(holds)) {
		err = fmt.Errorf("%s lacks %s", path, holds)
	}
	return took, err
}

// view is the action of getting a path.
func (v visitor) view(ctx context.Context, work string, goal target, path, holds string) action {
	return action{work, goal, func() (time.Duration, error) { return v.browse(ctx, path, nil, holds) }}
}

// operate is the action of an operation of Ana's whose answer holds some text.
func (v visitor) operate(ctx context.Context, work string, goal target, request fields, holds string) action {
	return action{work, goal, func() (time.Duration, error) {
		var answer []byte
		took, err := v.api(ctx, v.token, "/ops", request, &answer)
		if err == nil && !bytes.Contains(answer, []byte(holds)) {
			err = fmt.Errorf("the answer to %s lacks %s", request["operation"], holds)
		}
		return took, err
	}}
}

// rewrite is the action of giving a block other words each time.
func (v visitor) rewrite(ctx context.Context, work string, goal target, pageID, blockID string) action {
	round := 0
	return action{work, goal, func() (time.Duration, error) {
		round++
		return v.api(ctx, v.token, "/ops", fields{"operation": "update_block", "document_id": pageID, "block_id": blockID, "content": fmt.Sprint("Round ", round)}, nil)
	}}
}

// restart is the actions of stopping the server and of starting it, until it listens.
func (v visitor) restart(ctx context.Context, work string, goal target) []action {
	return []action{untimed(func() error { v.stop(); return nil }), {work, goal, stopwatch(func() error { return v.serve(ctx) })}}
}
