package main

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
)

type fields = map[string]any

// send returns the body of a success, and the time until its last byte.
func send(client *http.Client, request *http.Request) ([]byte, time.Duration, error) {
	began := time.Now()
	response, err := client.Do(request)
	if err != nil {
		return nil, 0, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err == nil && response.StatusCode/100 != 2 {
		err = fmt.Errorf("%s answered %s: %.300s", request.URL.Path, response.Status, body)
	}
	return body, time.Since(began), err
}

// api posts body, or gets if it is nil, and reads the answer into reply unless that is nil. A *[]byte gets it as it is.
func (s *server) api(ctx context.Context, token, path string, body fields, reply any) (time.Duration, error) {
	method, content := http.MethodGet, []byte(nil)
	if body != nil {
		method = http.MethodPost
		content, _ = json.Marshal(body) // only strings, numbers and lists of them
	}
	request, err := http.NewRequestWithContext(ctx, method, s.url+"/api/v1"+path, bytes.NewReader(content))
	if err != nil {
		return 0, err
	}
	request.Header.Set("Authorization", "Bearer "+token)
	answer, took, err := send(http.DefaultClient, request)
	if raw, ok := reply.(*[]byte); ok {
		*raw = answer
	} else if err == nil && reply != nil {
		err = json.Unmarshal(answer, reply)
	}
	return took, err
}

// post is api for Ana, where the time does not matter.
func (s *server) post(ctx context.Context, path string, body fields, reply any) error {
	_, err := s.api(ctx, s.token, path, body, reply)
	return err
}

// page is a page on the server, with what it should hold.
type page struct {
	id      string
	version int
	blocks  []block
}

type block struct {
	ID   string `json:"id"`
	Text string `json:"text"`
}

func (s *server) create(ctx context.Context, content string) (p page, err error) {
	var made struct {
		ID string `json:"document_id"`
	}
	if err := s.post(ctx, "/ops", fields{"operation": "create", "title": "Benchmark", "content": content}, &made); err != nil {
		return p, err
	}
	return s.read(ctx, made.ID)
}

func (s *server) read(ctx context.Context, id string) (page, error) {
	var reply struct {
		Version int     `json:"version"`
		Blocks  []block `json:"blocks"`
	}
	err := s.post(ctx, "/ops", fields{"operation": "query", "document_id": id}, &reply)
	return page{id, reply.Version, reply.Blocks}, err
}

func (p page) texts() []string {
	texts := make([]string, len(p.blocks))
	for i, b := range p.blocks {
		texts[i] = b.Text
	}
	return texts
}

// expect fails unless the server's page has blocks with just these texts.
func (s *server) expect(ctx context.Context, id string, want []string) error {
	p, err := s.read(ctx, id)
	if err != nil {
		return err
	}
	return same(p.texts(), want)
}

func same(got, want []string) error {
	if slices.Equal(got, want) {
		return nil
	}
	at := 0
	for at < min(len(got), len(want)) && got[at] == want[at] {
		at++
	}
	return fmt.Errorf("wrong result from block %d on: %.80q, not %.80q", at, strings.Join(got[at:], "\n"), strings.Join(want[at:], "\n"))
}

// signIn returns a client with Ana's cookie.
func (s *server) signIn(ctx context.Context) (*http.Client, error) {
	jar, _ := cookiejar.New(nil) // it never fails
	form := url.Values{"email": {ana}, "password": {password}}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, s.url+"/login", strings.NewReader(form.Encode()))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	client := &http.Client{Jar: jar}
	_, _, err = send(client, request)
	return client, err
}

type listed struct {
	ID    string `json:"id"`
	Title string `json:"title"`
}

// list returns every page.
func (s *server) list(ctx context.Context) (all []listed, err error) {
	for query := (fields{"operation": "list_documents", "limit": 200}); query["cursor"] != ""; {
		var part struct {
			Documents []listed `json:"documents"`
			Next      string   `json:"next_cursor"`
		}
		if err := s.post(ctx, "/ops", query, &part); err != nil {
			return nil, err
		}
		all, query["cursor"] = append(all, part.Documents...), part.Next
	}
	return all, nil
}
