package main

import (
	"strings"
	"testing"
)

func TestMCPAnswersWhatCameBeforeStdinEnded(t *testing.T) {
	t.Parallel()
	p := newProgram(t)
	p.addAna()
	p.serve()
	page := p.addPage()
	bridge := p.command("mcp", "--url", p.url, "--token", p.token)
	bridge.Stdin = strings.NewReader(`{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"sh","version":"1"}}}
{"jsonrpc":"2.0","method":"notifications/initialized"}
{"jsonrpc":"2.0","id":2,"method":"no/such"}
{"jsonrpc":"2.0","id":"last","method":"tools/call","params":{"name":"list_documents"}}
`)
	if replies, err := bridge.CombinedOutput(); err != nil || strings.Count(string(replies), "\n") != 3 || !strings.Contains(string(replies), page) {
		t.Errorf("%v, with the replies\n%s", err, replies)
	}
}
