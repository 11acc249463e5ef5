package main

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
)

// browseRestricted times Ana, from whom 10,000 pages are hidden that all match her search better than the one that she may see.
func browseRestricted(ctx context.Context, b *bench, s *server) ([]row, error) {
	own, err := s.create(ctx, b.library.prose(30)+"\n\nA zephyr.")
	if err != nil {
		return nil, err
	}
	vault, err := s.create(ctx, "Vault")
	if err != nil {
		return nil, err
	}
	if _, err := s.createSiblings(ctx, vault.id, "Zephyr, zephyr. See [the other](/d/"+own.id+").", siblings); err != nil {
		return nil, err
	}
	meis, err := s.run(ctx, "token", "add", "--email", mei)
	if err != nil {
		return nil, err
	}
	restricting, err := repeat(5, func(int) (float64, error) {
		access := fields{"operation": "set_access", "document_id": vault.id, "emails": []string{}}
		if _, err := s.api(ctx, meis, "/ops", access, nil); err != nil {
			return 0, err
		}
		access["emails"] = []string{mei}
		took, err := s.api(ctx, meis, "/ops", access, nil)
		return milliseconds(took), err
	})
	if err != nil {
		return nil, err
	}
	client, err := s.signIn(ctx)
	if err != nil {
		return nil, err
	}
	rows := []row{{"Restrict a page with 10,000 under it", "ms", restricting, peer{}, target{atMost: 100}}}
	for _, each := range []struct {
		work, path string
		atMost     float64
	}{
		{"Search past 10,000 better matches that are hidden", "/pick/results?q=zephyr", 20},
		{"The tree, with 10,000 pages hidden", "/tree?page=" + own.id, 5},
		{"A page, with 10,000 hidden", "/d/" + own.id, 5},
	} {
		taken, err := repeat(100, func(int) (float64, error) {
			request, err := http.NewRequestWithContext(ctx, http.MethodGet, s.url+each.path, nil)
			if err != nil {
				return 0, err
			}
			html, took, err := send(client, request)
			if err == nil && (!bytes.Contains(html, []byte(own.id)) || bytes.Contains(html, []byte(vault.id)) || bytes.Contains(html, []byte("Page 1"))) {
				err = fmt.Errorf("%s lacks the open page, or shows a hidden one", each.path)
			}
			return milliseconds(took), err
		})
		if err != nil {
			return nil, err
		}
		rows = append(rows, row{each.work, "ms", taken, peer{}, target{atMost: each.atMost}})
	}
	return rows, nil
}
