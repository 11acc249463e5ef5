package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/coder/websocket"
	"github.com/go-json-experiment/json"
)

// fullEdges fills pages, lists and threads up to their limits, and returns the requests that add one more.
func (s soakServer) fullEdges(ctx context.Context) (_ []edge, failed error) {
	op := func(operation, pageID string, request fields) func() error {
		request["operation"], request["document_id"] = operation, pageID
		return func() error { return s.post(ctx, "/ops", request, nil) }
	}
	made := func(request fields) (id, commentID string) {
		var reply struct {
			ID      string `json:"document_id"`
			Comment string `json:"id"`
		}
		failed = errors.Join(failed, s.post(ctx, "/ops", request, &reply))
		return reply.ID, reply.Comment
	}
	create := func(parentID, content string) string {
		id, _ := made(fields{"operation": "create", "title": "Full", "parent_id": parentID, "content": content})
		return id
	}
	favour := func(id string) func() error { return s.form(ctx, "/d/"+id+"/favourite", "on", "true") }

	many, text := create("", "Many"), strings.Repeat(strings.Repeat("a", 999)+"\n", 7000)
	thread := fields{"operation": "add_comment", "document_id": many, "body": "First"}
	_, commentID := made(thread)
	reply := op("reply_to_comment", many, fields{"comment_id": commentID, "body": "More"})
	for i := 0; i < 1000 && failed == nil; i++ {
		if id := create(many, ""); i < 100 {
			failed = errors.Join(failed, favour(id)())
		} else if i < 100+499 {
			failed = errors.Join(failed, reply())
		}
	}
	long := create("", "```\n"+text+"```")
	create(create(long, "```\n"+text+"```"), "```\n"+text+"```")
	items := create("", strings.Repeat("- a\n", 10_001))
	return []edge{
		{"pages in a duplicate", "1000 pages", op("duplicate_document", many, fields{"subpages": true})},
		{"characters in a duplicate", "20 million", op("duplicate_document", long, fields{"subpages": true})},
		{"favourites", "100 favourites", favour(many)},
		{"comments in a thread", "500 comments", reply},
		{"the words of a comment", "on at most 10000", op("add_comment", long, fields{"body": "a", "base_version": 1, "from": 1, "to": 10_003})},
		{"items", "10000 items", op("extract_items", items, fields{})},
		{"steps in one edit", "50 million", s.sendSteps(ctx, long, 50_000)},
	}, failed
}

// form posts names and values in turn, as the browser. A refusal is a whole page, so all of it goes into the error.
func (s soakServer) form(ctx context.Context, path string, pairs ...string) func() error {
	values := url.Values{}
	for pair := range slices.Chunk(pairs, 2) {
		values.Set(pair[0], pair[1])
	}
	return s.ask(ctx, s.browser, path, values.Encode(), func(r *http.Request) { r.Header.Set("Content-Type", "application/x-www-form-urlencoded") })
}

func (s soakServer) ask(ctx context.Context, client *http.Client, path, body string, adjust func(*http.Request)) func() error {
	return func() error {
		request, err := http.NewRequestWithContext(ctx, http.MethodPost, s.url+path, strings.NewReader(body))
		if err != nil {
			return err
		}
		adjust(request)
		response, err := client.Do(request)
		if err != nil {
			return err
		}
		defer response.Body.Close()
		if said, err := io.ReadAll(response.Body); err != nil || response.StatusCode/100 != 2 {
			return errors.Join(err, fmt.Errorf("%s: %s", response.Status, said))
		}
		return nil
	}
}

// sendSteps deletes a page's first characters one by one, as a single edit.
func (s soakServer) sendSteps(ctx context.Context, pageID string, count int) func() error {
	steps, _ := json.Marshal(fields{"type": "steps", "seq": 1, "version": 1, "steps": slices.Repeat([]fields{{"stepType": "replace", "from": 1, "to": 2}}, count)})
	return s.sendFrame(ctx, pageID, steps)
}

func (s soakServer) sendFrame(ctx context.Context, pageID string, frame []byte) func() error {
	return func() error {
		t := &typist{name: "large", version: 1}
		if err := t.join(ctx, s.server, s.browser, pageID); err != nil {
			return err
		}
		return errors.Join(t.socket.Write(ctx, websocket.MessageText, frame), t.catchUp(2))
	}
}
