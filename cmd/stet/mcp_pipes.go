package main

import (
	"context"
	"errors"
	"io"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// pipes is stdin and stdout, but holds back the end of stdin until each call has its reply. The SDK would drop those.
type pipes struct {
	mcp.Connection

	stopped <-chan struct{}
	calls   sync.Map // by id, a channel that its reply closes
}

func (p *pipes) Connect(ctx context.Context) (_ mcp.Connection, err error) {
	p.stopped = ctx.Done()
	p.Connection, err = (&mcp.StdioTransport{}).Connect(ctx)
	return p, err
}

func (p *pipes) Read(ctx context.Context) (jsonrpc.Message, error) {
	message, err := p.Connection.Read(ctx)
	// A subscription is answered only when it ends.
	if call, ok := message.(*jsonrpc.Request); ok && call.IsCall() && call.Method != "subscriptions/listen" {
		p.calls.LoadOrStore(call.ID, make(chan struct{}))
	}
	if errors.Is(err, io.EOF) {
		for _, replied := range p.calls.Range {
			select {
			case <-replied.(chan struct{}):
			case <-p.stopped:
			}
		}
	}
	return message, err
}

func (p *pipes) Write(ctx context.Context, message jsonrpc.Message) error {
	if reply, ok := message.(*jsonrpc.Response); ok {
		if replied, open := p.calls.Load(reply.ID); open {
			defer close(replied.(chan struct{}))
			defer p.calls.Delete(reply.ID)
		}
	}
	return p.Connection.Write(ctx, message)
}
