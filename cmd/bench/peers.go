package main

import (
	"context"
	"fmt"
	"path/filepath"
)

const (
	hocuspocus          = "Hocuspocus"
	prosemirrorMarkdown = "prosemirror-markdown"
	changeset           = "prosemirror-changeset"
)

// rivals are the programs that are measured beside Stet.
var rivals = []string{hocuspocus, prosemirrorMarkdown, changeset}

// peerScript installs the peers beside the program's folder if need be, and returns a Node that
// they run on and a script of web/bench/peers, bundled with the editor's TypeScript.
func (b *bench) peerScript(ctx context.Context, s *server, name string) (node, script string, err error) {
	folder, err := filepath.Abs(b.peers)
	if err != nil {
		return "", "", err
	}
	if err := s.command(ctx, b.script("peers/install.sh"), folder).Run(); err != nil {
		return "", "", fmt.Errorf("installing the peers: %w", err)
	}
	bundle := []string{b.script("peers/" + name), b.script("peers/hocuspocus-server.js"), "--bundle", "--platform=node", "--format=esm", "--log-level=warning", "--outdir=" + folder}
	for _, installed := range []string{"@hocuspocus/*", "better-sqlite3", "lib0/*", prosemirrorMarkdown, "ws", "y-prosemirror", "yjs"} {
		bundle = append(bundle, "--external:"+installed)
	}
	if err := s.command(ctx, filepath.Join(b.Web, "node_modules/.bin/esbuild"), bundle...).Run(); err != nil {
		return "", "", fmt.Errorf("bundling %s: %w", name, err)
	}
	return filepath.Join(folder, "node/bin/node"), filepath.Join(folder, name), nil
}

// rounds is how often the two sides take turns.
func (b *bench) rounds() int {
	if b.Quick {
		return 1
	}
	return 3
}
