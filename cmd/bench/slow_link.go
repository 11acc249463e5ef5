package main

import (
	"context"
	"fmt"
	"time"

	"golang.org/x/sync/errgroup"

	"stet/domain/markdown"
)

func slowLink(ctx context.Context, b *bench, s *server) ([]row, error) {
	const roundTrip, keyEvery = 150 * time.Millisecond, 60 * time.Millisecond
	source := b.library.prose(1000)
	start, err := markdown.Parse(source)
	if err != nil {
		return nil, err
	}
	p, err := s.create(ctx, source)
	if err != nil {
		return nil, err
	}
	client, err := s.signIn(ctx)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, 30*time.Second)
	defer cancel()
	typists, want := make([]*typist, 11), p.texts()
	for i := range typists {
		t := &typist{name: fmt.Sprint("t", i), block: i * 90, page: start, version: 1}
		// Last on the page, every other key moves this typist's place.
		if i == len(typists)-1 {
			t.delay = roundTrip / 2
		}
		if err := t.join(ctx, s, client, p.id); err != nil {
			return nil, err
		}
		typists[i] = t
		want[t.block] += sentence
	}
	group, typing := errgroup.WithContext(ctx)
	for i, t := range typists {
		keys := schedule{sentence, time.Now().Add(keyEvery * time.Duration(i) / time.Duration(len(typists))), keyEvery}
		group.Go(func() error { return t.run(typing, keys, start.Size()+len(typists)*len(sentence)) })
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	for _, t := range typists {
		if err := same(textsOf(t.page), want); err != nil {
			return nil, fmt.Errorf("the copy of typist %s: %w", t.name, err)
		}
	}
	// A key may wait one round trip for the batch before it, and takes one itself. A third would be a retry.
	return []row{{
		work: "Key to acknowledgement at 150 ms of round trip, beside ten typists", unit: "ms", stet: typists[len(typists)-1].waits,
		target: target{atMost: milliseconds(3 * roundTrip), share: 1},
	}}, s.expect(ctx, p.id, want)
}
