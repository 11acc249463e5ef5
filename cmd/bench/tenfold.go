package main

import (
	"context"
	"fmt"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"
)

var (
	// At ten times the size, work on all of it may cost this much.
	linear = target{ofPeer: 12}
	// Work on a part must not grow. The allowance is for the noise in times of a millisecond.
	level = target{ofPeer: 2}
)

// tenfold is atSizes for a size and a tenth of it. To the rows of measure it adds work on a small page, and memory.
func tenfold(things string, size int, measure func(context.Context, *bench, visitor, int) ([]row, error)) benchmarkFunc {
	return atSizes(things, size/10, size, func(ctx context.Context, b *bench, v visitor, size int) ([]row, error) {
		ctx, leave := context.WithCancel(ctx)
		defer leave()
		small, err := v.create(ctx, b.library.prose(smallPage))
		if err != nil {
			return nil, err
		}
		rows, err := measure(ctx, b, v, size)
		if err == nil {
			err = v.awaitIndex(ctx)
		}
		if err != nil {
			return nil, err
		}
		open, edit := v.view(ctx, "", level, "/d/"+small.id, small.blocks[0].ID), v.rewrite(ctx, "", level, small.id, small.blocks[0].ID)
		beside, err := inTurn(100, action{"open and edit a small page beside them", level, stopwatch(func() error {
			if _, err := open.do(); err != nil {
				return err
			}
			_, err := edit.do()
			return err
		})})
		if err != nil {
			return nil, err
		}
		peak, err := memoryMiB(v.process.Process.Pid, "VmHWM")
		return append(rows, beside[0], row{work: "peak memory", unit: "MiB", stet: samples{peak}, target: linear}), err
	})
}

// manyBranches fills the workspace with copies of a branch of 1,000 short pages.
func manyBranches(ctx context.Context, b *bench, v visitor, pages int) ([]row, error) {
	const branch = 1000
	top, err := v.create(ctx, "A branch")
	if err != nil {
		return nil, err
	}
	ids, err := v.createSiblings(ctx, top.id, sentence, branch-1)
	for held := branch; held < pages && err == nil; held += branch {
		err = v.post(ctx, "/ops", fields{"operation": "duplicate_document", "document_id": top.id, "subpages": true}, nil)
	}
	if err != nil {
		return nil, err
	}
	rare, err := v.create(ctx, b.library.prose(smallPage)+"\n\nA quokka.")
	if err == nil {
		err = v.awaitIndex(ctx)
	}
	if err != nil {
		return nil, err
	}
	starts, err := inTurn(1, v.restart(ctx, "start the server", linear)...)
	if err != nil {
		return nil, err
	}
	rows, err := inTurn(20,
		v.view(ctx, "the tree", linear, "/tree?page="+ids[0], ids[0]),
		v.view(ctx, "the home screen", linear, "/home", "Benchmark"),
		v.operate(ctx, "list the first 50", linear, fields{"operation": "list_documents", "limit": 50}, "next_cursor"),
		v.operate(ctx, "search for a word on one", linear, fields{"operation": "search_documents", "query": "quokka"}, rare.id),
		v.operate(ctx, "search for a word on all", linear, fields{"operation": "search_documents", "query": "smaller"}, "smaller"))
	return append(starts, rows...), err
}

// points is Markdown with that many short paragraphs, no two alike.
func points(count int) string {
	var source strings.Builder
	for i := range count {
		fmt.Fprintf(&source, "%sin point %d of the plan.\n\n", sentence, i)
	}
	return source.String()
}

func manyBlocks(ctx context.Context, _ *bench, v visitor, blocks int) ([]row, error) {
	source := points(blocks)
	p, err := v.create(ctx, source)
	if err == nil {
		err = v.awaitIndex(ctx)
	}
	if err != nil {
		return nil, err
	}
	last := p.blocks[blocks-1].ID
	return inTurn(5, append(v.restart(ctx, "", linear),
		v.view(ctx, "serve it, cold", linear, "/d/"+p.id, last),
		v.operate(ctx, "read it through the API", linear, fields{"operation": "query", "document_id": p.id}, last),
		v.rewrite(ctx, "update a block", linear, p.id, p.blocks[blocks/2].ID),
		untimed(func() error { return v.awaitIndex(ctx) }))...)
}

func manyChanges(ctx context.Context, b *bench, v visitor, changes int) ([]row, error) {
	p, err := v.propose(ctx, b.library.paragraphs(2*changes), changes)
	if err != nil {
		return nil, err
	}
	return inTurn(7, v.reviewing(ctx, p, linear)...)
}

// manySockets seats five typists on each page. They stay until ctx ends.
func manySockets(ctx context.Context, b *bench, v visitor, sockets int) ([]row, error) {
	const each, keys, keyEvery = 5, "Ten keys. ", 200 * time.Millisecond
	source, desks := b.library.prose(smallPage), make([]desk, sockets/each)
	parent, err := v.create(ctx, "Desks")
	if err != nil {
		return nil, err
	}
	ids, err := v.createSiblings(ctx, parent.id, source, len(desks))
	if err != nil {
		return nil, err
	}
	joining, err := v.cpu(func() (err error) {
		for i := 0; i < len(desks) && err == nil; i++ {
			desks[i].id = ids[i]
			desks[i].typists, err = v.seat(ctx, ids[i], source, each)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	typing, err := v.cpu(func() error {
		group, ctx := errgroup.WithContext(ctx)
		start := time.Now()
		for i, d := range desks {
			for j, t := range d.typists {
				due := schedule{keys, start.Add(keyEvery * time.Duration(j*len(desks)+i) / time.Duration(sockets)), keyEvery}
				size := t.page.Size() + each*len(keys)
				group.Go(func() error { return t.run(ctx, due, size) })
			}
		}
		return group.Wait()
	})
	for _, d := range desks {
		if err == nil {
			err = v.expect(ctx, d.id, textsOf(d.typists[0].page))
		}
	}
	return []row{
		{work: "connect them, server CPU", unit: "ms", stet: samples{milliseconds(joining)}, target: linear},
		{work: "ten keys from each, server CPU", unit: "ms", stet: samples{milliseconds(typing)}, target: linear},
	}, err
}
