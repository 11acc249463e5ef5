package main

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"stet/domain/diff"
	"stet/domain/doc"
	"stet/domain/doc/doctest"
	"stet/domain/step"
)

// reworded returns a page of 5,000 paragraphs, and steps that replace a few letters in every tenth.
func reworded(l library) (before *doc.Node, steps step.List) {
	before = doc.New(doc.Doc, nil, l.paragraphs(5000)...).WithIDs(doctest.IDs("b"))
	for i, b := range slices.Backward(blocksOf(before)) {
		if i%10 == 0 {
			from := b.Pos + 1 + doc.TextSize(string([]rune(b.Text())[:10]))
			to := b.Pos + 1 + doc.TextSize(string([]rune(b.Text())[:16]))
			steps = append(steps, step.Replace{From: from, To: to, Slice: step.Slice{Content: []*doc.Node{doc.NewText(replacement, nil)}}})
		}
	}
	return before, steps
}

func diffPages(ctx context.Context, b *bench, s *server) ([]row, error) {
	before, steps := reworded(b.library)
	after, err := steps.Apply(before)
	if err != nil {
		return nil, err
	}
	// The peer uses the editor's schema, which is TypeScript.
	script := filepath.Join(b.scratch, "changeset.cjs")
	if err := s.command(ctx, filepath.Join(b.Web, "node_modules/.bin/esbuild"), b.script("changeset.js"),
		"--bundle", "--platform=node", "--log-level=warning", "--outfile="+script).Run(); err != nil {
		return nil, fmt.Errorf("bundling the peer: %w", err)
	}
	r := row{work: "Diff, 500 of 5,000 blocks changed", unit: "ms", peer: peer{name: changeset}, target: target{ofPeer: 0.5}}
	const count = 7
	for range b.rounds() {
		ours, err := repeat(count, func(int) (float64, error) { return timeDiff(before, after, len(steps)) })
		if err != nil {
			return nil, err
		}
		theirs, err := b.node(ctx, s, script, fields{"before": before, "steps": steps, "count": count})
		if err != nil {
			return nil, err
		}
		r.add(ours, theirs)
	}
	return []row{r}, nil
}

func timeDiff(before, after *doc.Node, changed int) (float64, error) {
	began := time.Now()
	pair := diff.Compare(before, after)
	changes := pair.Changes()
	edits := make([][]diff.Edit, len(changes))
	for i, c := range changes {
		edits[i], _ = diff.Words(pair.Sides(c))
	}
	took := time.Since(began)

	if len(changes) != changed {
		return 0, fmt.Errorf("the diff has %d changes, not %d", len(changes), changed)
	}
	for i, c := range changes {
		old, want := pair.Sides(c)
		content := old.Content
		for _, edit := range slices.Backward(edits[i]) {
			content = slices.Concat(doc.CutInline(content, 0, edit.From-1), edit.Content, doc.CutInline(content, edit.To-1, doc.MaxSize))
		}
		if !old.WithContent(content).Equal(want) {
			return 0, fmt.Errorf("the diff's words do not turn %q into %q", old.PlainText(), want.PlainText())
		}
	}
	return milliseconds(took), nil
}
