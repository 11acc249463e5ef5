package main

import (
	"context"
	"fmt"

	"golang.org/x/sync/errgroup"
)

const siblings = 10_000

// browseTree opens pages at random among 10,000 siblings, each of which links to their parent.
func browseTree(ctx context.Context, b *bench, s *server) ([]row, error) {
	parent, err := s.create(ctx, "Everything")
	if err != nil {
		return nil, err
	}
	ids, err := s.createSiblings(ctx, parent.id, b.library.prose(30)+"\n\nPart of [everything](/d/"+parent.id+").", siblings)
	if err != nil {
		return nil, err
	}
	v, err := s.visit(ctx)
	if err != nil {
		return nil, err
	}
	var rows []row
	for _, each := range []struct {
		work, path, holds string
		target            target
	}{
		{"The tree, at any of 10,000 siblings", "/tree?page=%s", `id="branch-%s"`, target{atMost: 5}},
		{"Any of 10,000 pages, cold, with its tree", "/d/%s", `id="branch-%s"`, target{atMost: 5}},
		{"The subpages and backlinks of a page with 10,000 of each", "/surroundings?page=" + parent.id + "%.0s", `id="more-backlinks"%.0s`, target{atMost: 20}},
	} {
		taken, err := repeat(200, func(round int) (float64, error) {
			id := ids[round*7919%siblings]
			took, err := v.browse(ctx, fmt.Sprintf(each.path, id), nil, fmt.Sprintf(each.holds, id))
			return milliseconds(took), err
		})
		if err != nil {
			return nil, err
		}
		rows = append(rows, row{each.work, "ms", taken, peer{}, each.target})
	}
	return rows, nil
}

// createSiblings returns their ids once all are indexed.
func (s *server) createSiblings(ctx context.Context, parentID, content string, count int) ([]string, error) {
	ids := make([]string, count)
	writers, writing := errgroup.WithContext(ctx)
	writers.SetLimit(16)
	for i := range ids {
		writers.Go(func() error {
			var made struct {
				ID string `json:"document_id"`
			}
			err := s.post(writing, "/ops", fields{"operation": "create", "title": fmt.Sprint("Page ", i), "parent_id": parentID, "content": content}, &made)
			ids[i] = made.ID
			return err
		})
	}
	if err := writers.Wait(); err != nil {
		return nil, err
	}
	return ids, s.awaitIndex(ctx)
}
