package main

import (
	"context"
	"fmt"
	"net/http"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

type mcpCmd struct {
	Server serverFlags `embed:""`
}

// bridge passes a client's calls on to a server's /mcp.
type bridge struct{ *client }

func (c *mcpCmd) Run(ctx context.Context) error {
	server, err := c.Server.client()
	if err != nil {
		return err
	}
	b := bridge{server}
	// Connecting first makes a wrong address or token fail at the start, where a person looks for it.
	session, err := b.connect(ctx)
	if err != nil {
		return err
	}
	remote := session.InitializeResult()
	if err := session.Close(); err != nil {
		return err
	}
	local := mcp.NewServer(remote.ServerInfo, &mcp.ServerOptions{Instructions: remote.Instructions, Capabilities: remote.Capabilities})
	local.AddReceivingMiddleware(b.forward)
	if err := local.Run(ctx, &pipes{}); ctx.Err() == nil {
		return err
	}
	return nil
}

func (b bridge) connect(ctx context.Context) (*mcp.ClientSession, error) {
	session, err := mcp.NewClient(&mcp.Implementation{Name: "stet mcp", Version: "1"}, nil).Connect(ctx, &mcp.StreamableClientTransport{
		Endpoint: b.url + "/mcp", DisableStandaloneSSE: true, HTTPClient: &http.Client{Transport: b, CheckRedirect: b.http.CheckRedirect},
	}, nil)
	if err != nil {
		return nil, fmt.Errorf("%s/mcp cannot be used; check --url, --token and that 'stet serve' runs: %w", b.url, err)
	}
	return session, nil
}

func (b bridge) RoundTrip(request *http.Request) (*http.Response, error) {
	request = request.Clone(request.Context())
	request.Header.Set("Authorization", "Bearer "+b.token)
	return b.http.Transport.RoundTrip(request)
}

// forward connects anew for each call, so that the bridge outlives a restart of the server.
func (b bridge) forward(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
		if method != "tools/list" && method != "tools/call" {
			return next(ctx, method, request)
		}
		session, err := b.connect(ctx)
		if err != nil {
			return nil, err
		}
		defer session.Close()
		call, isCall := request.(*mcp.CallToolRequest)
		if !isCall {
			return session.ListTools(ctx, nil)
		}
		params := &mcp.CallToolParams{Name: call.Params.Name}
		if call.Params.Arguments != nil {
			params.Arguments = call.Params.Arguments
		}
		return session.CallTool(ctx, params)
	}
}
