package main

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"strings"
)

func updateBlock(ctx context.Context, b *bench, s *server) ([]row, error) {
	p, err := s.create(ctx, b.library.prose(1000))
	if err != nil {
		return nil, err
	}
	// A sample is the mean of a burst, so that it takes in garbage collection and snapshots.
	const burst = 50
	want := p.texts()
	taken, err := repeat(10, func(round int) (float64, error) {
		used, err := s.cpu(func() (err error) {
			for i := 0; i < burst && err == nil; i++ {
				at := (round*burst + i) * 37 % len(want)
				want[at] = fmt.Sprintf("%sin round %d.", sentence, round)
				err = s.post(ctx, "/ops", fields{"operation": "update_block", "document_id": p.id, "block_id": p.blocks[at].ID, "content": want[at]}, nil)
			}
			return err
		})
		return milliseconds(used) / burst, err
	})
	if err != nil {
		return nil, err
	}
	r := row{"Update one of 1,000 blocks through the API, server CPU", "ms", taken, peer{name: "SiYuan 3.7.3: 24 ms (stated)"}, target{atMost: 2}}
	return []row{r}, s.expect(ctx, p.id, want)
}

func servePage(ctx context.Context, b *bench, s *server) ([]row, error) {
	p, err := s.create(ctx, b.library.prose(1000))
	if err != nil {
		return nil, err
	}
	client, err := s.signIn(ctx)
	if err != nil {
		return nil, err
	}
	taken, err := repeat(100, func(int) (float64, error) {
		request, err := http.NewRequestWithContext(ctx, http.MethodGet, s.url+"/d/"+p.id, nil)
		if err != nil {
			return 0, err
		}
		html, took, err := send(client, request)
		if err != nil {
			return 0, err
		}
		for _, each := range p.blocks {
			var found bool
			if _, html, found = bytes.Cut(html, []byte(`data-id="`+each.ID)); !found {
				return 0, fmt.Errorf("the HTML lacks the block %.80q", each.Text)
			}
		}
		return milliseconds(took), nil
	})
	return []row{{"Serve a page of 1,000 blocks", "ms", taken, peer{name: "SiYuan 3.7.3: 62 ms (stated)"}, target{atMost: 5}}}, err
}

// countContents says how many pages have each text.
func (s *server) countContents(ctx context.Context) (map[string]int, error) {
	held := map[string]int{}
	pages, err := s.list(ctx)
	for _, each := range pages {
		p, err := s.read(ctx, each.ID)
		if err != nil {
			return nil, err
		}
		held[strings.Join(p.texts(), "\n")]++
	}
	return held, err
}
