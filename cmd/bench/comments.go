package main

import (
	"context"
	"fmt"
)

// commentedPage puts a thread on each paragraph of a long page, then edits, reads and types in it.
func commentedPage(ctx context.Context, b *bench, s *server) ([]row, error) {
	const threads = 1000
	p, err := s.create(ctx, points(threads))
	if err != nil {
		return nil, err
	}
	quote := func(i int) string { return fmt.Sprint("point ", i, " of") }
	adds, err := repeat(threads-1, func(i int) (float64, error) {
		took, err := s.api(ctx, s.token, "/ops", fields{"operation": "add_comment", "document_id": p.id, "block_id": p.blocks[i].ID, "quote": quote(i), "body": sentence}, nil)
		return milliseconds(took), err
	})
	if err != nil {
		return nil, err
	}
	lists, err := repeat(10, func(round int) (float64, error) {
		for i := range 20 {
			if err := s.post(ctx, "/ops", fields{"operation": "move_block", "document_id": p.id, "block_id": p.blocks[round*20+i].ID}, nil); err != nil {
				return 0, err
			}
		}
		var reply struct {
			Comments []struct {
				BlockID  string `json:"block_id"`
				Quote    string `json:"quote"`
				Attached bool   `json:"attached"`
			} `json:"comments"`
		}
		took, err := s.api(ctx, s.token, "/ops", fields{"operation": "list_comments", "document_id": p.id}, &reply)
		if err != nil {
			return 0, err
		}
		var got, want []string
		for _, c := range reply.Comments {
			got = append(got, fmt.Sprint(c.BlockID, c.Quote, c.Attached))
		}
		for i := range threads {
			at := (i + (round+1)*20) % threads
			want = append(want, fmt.Sprint(p.blocks[at].ID, quote(at), true))
		}
		return milliseconds(took), same(got, want)
	})
	if err != nil {
		return nil, err
	}
	keys, err := b.node(ctx, s, b.script("keystroke.js"), fields{"id": p.id, "at": p.blocks[threads/2].Text, "otherAt": "", "text": sentence + "today"})
	return []row{
		{work: "Add a comment, up to 1,000 threads on a page", unit: "ms", stet: adds, target: target{atMost: 10}},
		{work: "List the 1,000 threads after 20 of their blocks were moved", unit: "ms", stet: lists, target: target{atMost: 50}},
		{work: "Keystroke to paint on that page", unit: "ms", stet: keys, target: target{atMost: 16}},
	}, err
}
