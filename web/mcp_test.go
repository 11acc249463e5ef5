package web

import (
	"encoding/json"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/labstack/echo/v4"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"stet/domain/ops"
)

func (c *client) RoundTrip(request *http.Request) (*http.Response, error) {
	request = request.Clone(request.Context())
	maps.Copy(request.Header, c.header)
	if host := c.header.Get("Host"); host != "" {
		request.Host = host
	}
	return http.DefaultTransport.RoundTrip(request)
}

// MCP connects the SDK's client with this one's token.
func (c *client) MCP() *mcp.ClientSession {
	session := must(mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(c.site.t.Context(),
		&mcp.StreamableClientTransport{Endpoint: c.site.URL + "/mcp", HTTPClient: &http.Client{Transport: c}}, nil))
	c.site.t.Cleanup(func() { _ = session.Close() })
	return session
}

func (c *client) Tool(name string, arguments P) (text string, isError bool) {
	result := must(c.MCP().CallTool(c.site.t.Context(), &mcp.CallToolParams{Name: name, Arguments: arguments}))
	text = result.Content[0].(*mcp.TextContent).Text
	want(c.site.t, "structured content", result.StructuredContent, decoded(text))
	return text, result.IsError
}

func decoded(text string) (value any) {
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		panic(err)
	}
	return value
}

// readSamples holds the parameters of the operations that change no page and need some.
var readSamples = map[string]P{
	"search_documents": {"query": "Between", "limit": 1},
	"diff_document":    {"from_version": 1},
	"complete_shadow":  {"shadow_id": "#shadow"},
	"add_comment":      {"block_id": "@Target", "quote": "Target", "body": "Why?"},
	"reply_to_comment": {"comment_id": "#comment", "body": "Because."},
	"resolve_comment":  {"comment_id": "#comment"},
	"set_access":       {"emails": []string{}},
}

// sample makes a page of its own and a flat request on it that works.
func (s *site) sample(op *ops.Operation) (page string, request P) {
	if request = readSamples[op.Name]; op.ReturnsChanges() {
		request = samples[op.Name]
	}
	if page, request = limitedPage(s, request); op.Schema.Properties["document_id"] != nil {
		request["document_id"] = page
	}
	if request["comment_id"] != nil {
		request["comment_id"] = s.Ana.Op("add_comment", page, P{"body": "Why?"}).OK().ID
	}
	if request["shadow_id"] != nil {
		request["shadow_id"] = s.Agent.Op("create_block", page, P{"content": "x", "more": true}).OK().ShadowID
	}
	return page, request
}

var minted = regexp.MustCompile(`[A-Z2-7]{12}`)

func TestEveryOperationIsTheSameOverHTTPAndMCPAndAsDescribed(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	var api struct {
		Paths      map[string]P
		Components struct{ Schemas map[string]*jsonschema.Schema }
	}
	want(t, "OpenAPI", json.Unmarshal([]byte(s.Stranger().Get("/api/v1/openapi.json").Body), &api), nil)
	for _, route := range s.Handler.(*echo.Echo).Routes() {
		if path := strings.Replace(route.Path, ":id", "{id}", 1); strings.HasPrefix(path, "/api/") && !strings.HasSuffix(path, ".json") {
			want(t, path+" is described", api.Paths[path][strings.ToLower(route.Method)] != nil, true)
		}
	}
	fits := func(schema, text string) {
		want(s.t, schema, must(api.Components.Schemas[schema].Resolve(nil)).Validate(decoded(text)), nil)
	}
	for _, op := range ops.All() {
		t.Run(op.Name, func(t *testing.T) {
			s.t = t
			_, request := s.sample(op)
			caller := s.Agent
			if op.Name == "set_access" {
				caller = s.Ana
			}
			overMCP, isError := caller.Tool(op.Name, request)
			flat := maps.Clone(request)
			flat["operation"] = op.Name
			overHTTP := strings.TrimSpace(caller.Post("/api/v1/ops", flat).WantStatus(http.StatusOK).Body)
			want(t, "result", []any{minted.ReplaceAllString(overMCP, "ID"), isError}, []any{minted.ReplaceAllString(overHTTP, "ID"), false})
			if fits(op.Name, string(must(json.Marshal(flat)))); op.ReturnsChanges() {
				fits("write_result", overHTTP)
			} else {
				fits(op.Name+"_result", overHTTP)
			}

			request["wrong"] = 1
			overMCP, isError = caller.Tool(op.Name, request)
			want(t, "refusal", []any{overMCP + "\n", isError}, []any{caller.Op(op.Name, "", request).Body, true})
			fits("Error", overMCP)
		})
	}
}

func TestMCPOffersWhatIsSwitchedOnAndExplainsTheRest(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	page, agent := s.Page("Ship Friday."), s.AgentOf("Ana", "Renamer", "replace_text", "create_block")
	list, hints := must(agent.MCP().ListTools(t.Context(), nil)), map[string][2]bool{}
	for _, tool := range list.Tools {
		hints[tool.Name] = [2]bool{tool.Annotations.ReadOnlyHint, *tool.Annotations.DestructiveHint}
		want(t, tool.Name+" is described", tool.Description != "" && tool.InputSchema != nil, true)
	}
	offered := each(agent.Get("/api/v1/tools").OK().Tools, func(tool struct{ Name string }) string { return tool.Name })
	want(t, "tools", strings.Join(slices.Sorted(maps.Keys(hints)), " "), sorted(offered+" wait_for_review"))
	want(t, "hints", [][2]bool{hints["query"], hints["replace_text"], hints["create_block"]}, [][2]bool{{true, false}, {false, true}, {false, false}})
	want(t, "cache", list.CacheScope, "private")

	for wanted, call := range map[string]struct {
		name      string
		arguments P
	}{
		"operation_disabled":       {"delete_block", P{"document_id": page, "match_text": "Ship"}},
		`"candidates":[{"block_id`: {"replace_text", P{"document_id": page, "find": "Ship Fryday", "replace": "x"}},
		"from 0 to 600":            {"wait_for_review", P{"shadow_id": "x", "timeout_seconds": 601}},
		"needs the parameter":      {"query", nil},
	} {
		text, isError := agent.Tool(call.name, call.arguments)
		want(t, text, isError && strings.Contains(text, wanted), true)
	}
}

func TestMCPAnswersOnlyToItsOwnNames(t *testing.T) {
	t.Parallel()
	s := newSite(t, func(c *Config) { c.BaseURL = "https://wiki.example.org" })
	send := func(c *client, body string) *reply {
		c = c.With("Accept", "application/json, text/event-stream")
		c.http = &http.Client{Transport: c}
		return c.Do(http.MethodPost, "/mcp", "application/json", strings.NewReader(body))
	}
	const ping = `{"jsonrpc":"2.0","id":"1","method":"ping"}`
	send(s.Agent, `{"jsonrpc":"2.0","id":"1","method":"initialize","params":{"protocolVersion":"2025-03-26","capabilities":{},"clientInfo":{"name":"t","version":"1"}}}`).
		WantText(`"protocolVersion":"2025-03-26"`, `"name":"stet"`, "review_url")
	send(s.Agent, ping).WantText(`"result":{}`)
	send(s.Agent.With("Host", "wiki.example.org"), ping).WantText(`"result":{}`)
	send(s.Agent.With("Host", "other.example.org"), ping).WantError("forbidden", "--base-url")
	send(s.Agent.With("Origin", "https://other.example.org"), ping).WantError("forbidden", "another site")
	s.Agent.Get("/mcp").WantStatus(http.StatusMethodNotAllowed)
}
