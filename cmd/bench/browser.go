package main

import (
	"bytes"
	"context"
	"fmt"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/go-json-experiment/json"
)

func (b *bench) script(name string) string { return filepath.Join(b.Web, "bench", name) }

// node runs a script that reads its input as JSON, checks its own results, and prints its samples.
func (b *bench) node(ctx context.Context, s *server, script string, input fields) (taken samples, err error) {
	err = b.runNode(ctx, s, "node", script, input, &taken)
	return taken, err
}

func (b *bench) runNode(ctx context.Context, s *server, node, script string, input fields, output any) error {
	text, err := json.Marshal(input)
	if err != nil {
		return err
	}
	command := s.command(ctx, node, script)
	command.Env = append(command.Env, "TMPDIR="+b.scratch)
	command.Stdin, command.Dir = bytes.NewReader(text), b.Web
	command.Cancel = func() error { return command.Process.Signal(syscall.SIGINT) } // so that it closes its browser
	if text, err = command.Output(); err != nil {
		return fmt.Errorf("%s: %w", filepath.Base(script), err)
	}
	return json.Unmarshal(text, output)
}

// sentence is what typists type.
const sentence = "We agreed to ship the smaller change first and to write down what we learn from it "

func keystroke(ctx context.Context, b *bench, s *server) (rows []row, err error) {
	longest, err := firstStory(b.library)
	if err != nil {
		return nil, err
	}
	var outline strings.Builder
	for i := range 1000 {
		fmt.Fprintf(&outline, "## Topic %d\n\n- The first point of topic %[1]d.\n- The second point of topic %[1]d.\n\n", i+1)
	}
	for _, each := range []struct {
		row
		source, at, otherAt string
	}{
		{row{work: fmt.Sprintf("Keystroke to paint (%s)", longest.file), target: target{atMost: 16}}, longest.source, longest.first, ""},
		{
			row{work: "Keystroke to paint, 3,000 headings and items, a second member typing", target: target{atMost: 50, share: 0.95}},
			outline.String(), "The first point of topic 500.", "The second point of topic 1000.",
		},
	} {
		p, err := s.create(ctx, each.source)
		if err != nil {
			return nil, err
		}
		each.unit = "ms"
		each.stet, err = b.node(ctx, s, b.script("keystroke.js"), fields{"id": p.id, "at": each.at, "otherAt": each.otherAt, "text": sentence + "today"})
		if err != nil {
			return nil, err
		}
		rows = append(rows, each.row)
	}
	return rows, nil
}

func scriptSize(ctx context.Context, b *bench, s *server) ([]row, error) {
	p, err := s.create(ctx, b.library.prose(20))
	if err != nil {
		return nil, err
	}
	size, err := b.node(ctx, s, b.script("script.js"), fields{"id": p.id})
	return []row{{work: "Gzipped script on a plain page", unit: "KB", stet: size, target: target{atMost: 250}}}, err
}
