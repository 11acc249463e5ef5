package main

import (
	"context"
	"fmt"
	"maps"
	"net/http"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

type bearer string

func (token bearer) RoundTrip(request *http.Request) (*http.Response, error) {
	request = request.Clone(request.Context())
	request.Header.Set("Authorization", "Bearer "+string(token))
	return http.DefaultTransport.RoundTrip(request)
}

// mcpSessions connects the SDK's client twice: to /mcp, and through `stet mcp`.
func (s *server) mcpSessions(ctx context.Context, token string) (overHTTP, overPipes *mcp.ClientSession, hangUp func(), err error) {
	client := mcp.NewClient(&mcp.Implementation{Name: "bench", Version: "1"}, nil)
	direct := &mcp.StreamableClientTransport{Endpoint: s.url + "/mcp", DisableStandaloneSSE: true, HTTPClient: &http.Client{Transport: bearer(token)}}
	if overHTTP, err = client.Connect(ctx, direct, nil); err != nil {
		return nil, nil, nil, err
	}
	if overPipes, err = client.Connect(ctx, &mcp.CommandTransport{Command: s.command(ctx, s.binary, "mcp", "--token", token)}, nil); err != nil {
		_ = overHTTP.Close()
		return nil, nil, nil, err
	}
	return overHTTP, overPipes, func() { _, _ = overHTTP.Close(), overPipes.Close() }, nil
}

func byMCP(ctx context.Context, session *mcp.ClientSession, name string, params fields) action {
	params = maps.Clone(params)
	delete(params, "operation")
	return action{work: name + " by MCP", do: stopwatch(func() error {
		result, err := session.CallTool(ctx, &mcp.CallToolParams{Name: name, Arguments: params})
		if err == nil && result.IsError {
			err = fmt.Errorf("it was refused: %+v", result.Content[0])
		}
		return err
	})}
}
