package main

import (
	"context"
	"fmt"
	"math"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"stet/domain/markdown"
)

// desk is typists who share a page, each in a block of their own.
type desk struct {
	page
	typists []*typist
}

func newDesk(ctx context.Context, s soakServer, source string, typists int) (d desk, err error) {
	if d.page, err = s.create(ctx, source); err != nil {
		return d, err
	}
	d.typists, err = visitor{server: s.server, browser: s.browser}.seat(ctx, d.id, source, typists)
	return d, err
}

// seat connects typists to a page that was made of source, one for each of its first blocks.
func (v visitor) seat(ctx context.Context, pageID, source string, count int) (typists []*typist, err error) {
	start, err := markdown.Parse(source)
	for i := 0; i < count && err == nil; i++ {
		typists = append(typists, &typist{name: fmt.Sprint("t", i), block: i, page: start, version: 1})
		err = typists[i].join(ctx, v.server, v.browser, pageID)
	}
	return typists, err
}

func typing(ctx context.Context, s soakServer) (chore, error) {
	text := strings.Repeat(sentence, 500)
	d, err := newDesk(ctx, s, paragraphs(":", 4), 4)
	return chore{
		name: "keys",
		work: func(ctx context.Context, acked *atomic.Int64) error {
			var group errgroup.Group
			for _, t := range d.typists {
				group.Go(func() error {
					defer func() { acked.Add(int64(t.acked)) }()
					return t.run(ctx, schedule{text, time.Now(), 4 * time.Millisecond}, math.MaxInt)
				})
			}
			return group.Wait()
		},
		check: func(ctx context.Context) error {
			p, err := s.read(ctx, d.id)
			if err != nil {
				return err
			}
			for _, t := range d.typists {
				// The batch in flight is there whole or not at all.
				if got := p.blocks[t.block].Text[1:]; got != text[:t.acked] && got != text[:t.sent] {
					return fmt.Errorf("%d keys were acknowledged and %d sent, and the block has %d: %q", t.acked, t.sent, len(got), got)
				}
				if t.version > p.version {
					return fmt.Errorf("a typist saw version %d, and the page has %d", t.version, p.version)
				}
			}
			return nil
		},
	}, err
}
