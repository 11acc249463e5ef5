// Package llmtest is a scripted model server on loopback, for tests.
//
// It may import llm.
package llmtest

import (
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/go-json-experiment/json"

	"stet/domain/llm"
)

// Key is the key in a Server's Config.
const Key = "sk-scripted-0123456789"

// Server answers each request with the next Reply of its script.
type Server struct {
	URL string // ends in /v1

	t        testing.TB
	mu       sync.Mutex
	script   []Reply
	requests []Request
}

// New starts a server that stops with the test. A request beyond the script fails the test.
func New(t testing.TB, script ...Reply) *Server {
	s := &Server{t: t, script: script}
	server := httptest.NewServer(http.HandlerFunc(s.serve))
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	s.URL = server.URL + "/v1"
	return s
}

// Config connects to the server.
func (s *Server) Config() llm.Config { return llm.Config{URL: s.URL, Model: "scripted", Key: Key} }

// Script adds replies.
func (s *Server) Script(replies ...Reply) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.script = append(s.script, replies...)
}

// Requests returns what the server has been sent so far.
func (s *Server) Requests() []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.requests)
}

// Request is one request as it was sent.
type Request struct {
	Path   string      `json:"-"`
	Header http.Header `json:"-"`
	Body   string      `json:"-"`

	Messages []struct {
		Role       string `json:"role"`
		Content    any    `json:"content"` // a string, except from the Anthropic provider
		ToolCallID string `json:"tool_call_id"`
	} `json:"messages"`
	Tools []struct {
		Function struct {
			Name string `json:"name"`
		} `json:"function"`
	} `json:"tools"`
}

// Text joins the text of all messages, the system's included.
func (r Request) Text() string {
	var all []string
	for _, message := range r.Messages {
		text, _ := message.Content.(string)
		all = append(all, text)
	}
	return strings.Join(all, "\n")
}

// ToolNames lists the tools that were offered.
func (r Request) ToolNames() []string {
	var names []string
	for _, tool := range r.Tools {
		names = append(names, tool.Function.Name)
	}
	return names
}

func (s *Server) serve(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return // the caller has gone
	}
	request := Request{Path: r.URL.Path, Header: r.Header, Body: string(body)}
	if err := json.Unmarshal(body, &request); err != nil {
		s.t.Errorf("the model was sent %q: %v", body, err)
	}
	reply, number := s.next(request)
	if reply.From != nil {
		reply = reply.From(request)
	}
	reply.send(w, r, number)
}

func (s *Server) next(request Request) (reply Reply, number int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.requests = append(s.requests, request)
	if len(s.script) == 0 {
		s.t.Errorf("the model's script has no reply for request %d: %.2000s", len(s.requests), request.Body)
		return Reply{Status: http.StatusBadRequest, Body: `{"error":"the script has ended"}`}, 0
	}
	reply, s.script = s.script[0], s.script[1:]
	return reply, len(s.requests)
}
