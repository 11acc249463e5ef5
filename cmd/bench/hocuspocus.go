package main

import (
	"context"
	"os"
	"path/filepath"

	"stet/domain/markdown"
)

// contest is work that web/bench/peers/servers.js does on a server of each side.
type contest struct {
	work                         string
	pages, blocks, each, seconds int // each is the typists of a page
	rounds                       int // at most
	figures                      []figureRow
}

// figureRow is the row for one of the figures that the script prints.
type figureRow struct {
	name, work, unit string
	target           target
}

var (
	half = target{ofPeer: 0.5}

	onePage = contest{"typing", 1, 1000, 50, 10, 3, []figureRow{
		{"cpu", "50 typists on a page of 1,000 blocks: CPU for an edit", "µs", half},
		{"memory", "50 typists: peak memory", "MiB", half},
		{"median", "50 typists: an edit reaches the others (Stet saves it first)", "ms", target{}},
	}}
	manyPages = contest{"typing", 200, 1000, 3, 10, 1, []figureRow{
		{"cpu", "200 pages of 1,000 blocks, 3 typists each: CPU for an edit", "µs", half},
		{"memory", "200 pages: peak memory", "MiB", target{ofPeer: 0.25}},
		{"p99", "200 pages: an edit reaches the others, p99", "ms", half},
	}}
	longPage = contest{"open", 1, 10_000, 0, 0, 3, []figureRow{
		{"cold", "Open a page of 10,000 blocks, cold", "ms", half},
		{"warm", "Open a page of 10,000 blocks while another has it open", "ms", half},
	}}
	idleServer = contest{"idle", 1, 20, 0, 0, 2, []figureRow{{"memory", "An idle server's memory", "MiB", half}}}
	killed     = contest{"kill", 1, 1000, 50, 3, 1, []figureRow{{"lost", "Acknowledged edits lost to `kill -9` under 50 typists", "edits", target{zero: true}}}}
)

func (c contest) run(ctx context.Context, b *bench, s *server) ([]row, error) {
	node, script, err := b.peerScript(ctx, s, "servers.js")
	if err != nil {
		return nil, err
	}
	source := b.library.prose(c.blocks)
	page, err := markdown.Parse(source)
	if err != nil {
		return nil, err
	}
	job := fields{"work": c.work, "pages": c.pages, "each": c.each, "seconds": c.seconds, "source": source, "page": page, "text": sentence}
	if corpus := os.Getenv("STET_CORPUS"); corpus != "" {
		job["trace"] = filepath.Join(corpus, "traces/seph-blog1.json.gz")
	}
	rows := make([]row, len(c.figures))
	for i, f := range c.figures {
		rows[i] = row{work: f.work, unit: f.unit, peer: peer{name: hocuspocus}, target: f.target}
	}
	for range min(c.rounds, b.rounds()) {
		var sides [2]map[string]float64
		for i := range sides {
			job["peer"] = i == 1
			if err := b.runNode(ctx, s, node, script, job, &sides[i]); err != nil {
				return nil, err
			}
		}
		for i, f := range c.figures {
			rows[i].add(samples{sides[0][f.name]}, samples{sides[1][f.name]})
		}
	}
	return rows, nil
}
