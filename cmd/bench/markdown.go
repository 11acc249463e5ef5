package main

import (
	"context"
	"fmt"
	"sort"
	"strings"
	"time"

	"stet/domain/doc"
	"stet/domain/markdown"
)

// markdownInAndOut times short pages apart, as the peer's writing slows down on long ones.
func markdownInAndOut(ctx context.Context, b *bench, s *server) (rows []row, err error) {
	short := sort.Search(len(b.library), func(i int) bool { return len(b.library[i].source) > 16_000 })
	for i, files := range []library{b.library[:short], b.library[short:]} {
		if len(files) > 0 {
			pair, err := b.convert(ctx, s, files, []string{"up to", "over"}[i])
			if err != nil {
				return nil, err
			}
			rows = append(rows, pair...)
		}
	}
	return rows, nil
}

func (b *bench) convert(ctx context.Context, s *server, files library, side string) ([]row, error) {
	node, script, err := b.peerScript(ctx, s, "markdown.js")
	if err != nil {
		return nil, err
	}
	sources, size := make([]string, len(files)), 0
	for i, f := range files {
		sources[i], size = f.source, size+len(f.source)
	}
	in := row{work: fmt.Sprintf("Markdown in, %d pages %s 16 KB, %.1f MB", len(files), side, float64(size)/1e6), unit: "ms", peer: peer{name: prosemirrorMarkdown}, target: target{ofPeer: 0.5}}
	out := in
	out.work = strings.Replace(in.work, " in,", " out,", 1)
	const count = 3
	for range b.rounds() {
		pages, reading, err := timeAll(count, sources, markdown.Parse)
		if err != nil {
			return nil, err
		}
		texts, writing, _ := timeAll(count, pages, func(page *doc.Node) (string, error) { return markdown.Format(page), nil })
		for i, text := range texts {
			if again, err := markdown.Parse(text); err != nil || markdown.Format(again) != text {
				return nil, fmt.Errorf("a second round trip changes %s", files[i])
			}
		}
		var theirs map[string]samples
		if err := b.runNode(ctx, s, node, script, fields{"sources": sources, "count": count}, &theirs); err != nil {
			return nil, err
		}
		in.add(reading, theirs["reading"])
		out.add(writing, theirs["writing"])
	}
	return []row{in, out}, nil
}

// timeAll converts every input, one after another, that many times.
func timeAll[In, Out any](count int, inputs []In, convert func(In) (Out, error)) ([]Out, samples, error) {
	outputs := make([]Out, len(inputs))
	taken, err := repeat(count, func(int) (_ float64, err error) {
		began := time.Now()
		for i := 0; i < len(inputs) && err == nil; i++ {
			outputs[i], err = convert(inputs[i])
		}
		return milliseconds(time.Since(began)), err
	})
	return outputs, taken, err
}
