package main

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"

	"github.com/go-json-experiment/json"
)

// transfer sends content to a path of the site as Ana, and returns the reply.
func (s *server) transfer(ctx context.Context, method, path string, content []byte) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, method, s.url+path, bytes.NewReader(content))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Authorization", "Bearer "+s.token)
	reply, _, err := send(http.DefaultClient, request)
	return reply, err
}

func uploading(ctx context.Context, s soakServer) (chore, error) {
	p, err := s.create(ctx, "Files")
	files := map[string][]byte{}
	return chore{
		name: "uploads",
		work: func(ctx context.Context, acked *atomic.Int64) error {
			for ; ; acked.Add(1) {
				content := bytes.Repeat([]byte(rand.Text()), 2000)
				reply, err := s.transfer(ctx, http.MethodPost, "/api/v1/documents/"+p.id+"/files?name=a.bin", content)
				if err != nil {
					return err
				}
				var file struct {
					URL string `json:"url"`
				}
				if err := json.Unmarshal(reply, &file); err != nil {
					return err
				}
				files[file.URL] = content
			}
		},
		check: func(ctx context.Context) error {
			for address, content := range files {
				if got, err := s.transfer(ctx, http.MethodGet, address, nil); err != nil || !bytes.Equal(got, content) {
					return errors.Join(err, fmt.Errorf("%s came back as %d other bytes", address, len(got)))
				}
			}
			return nil
		},
	}, err
}

// importing brings in one small folder after another. Of the one that is cut short, no page may be partly there.
func importing(_ context.Context, s soakServer) (chore, error) {
	const files = 8
	var done []string
	var last string
	body := func(name string) string { return paragraphs(name, 20) }
	quiet := *s.server
	quiet.log = new(bytes.Buffer) // it complains of the kill
	return chore{
		name: "imported pages",
		work: func(ctx context.Context, acked *atomic.Int64) error {
			for ; ; acked.Add(files) {
				last = rand.Text()
				folder := filepath.Join(filepath.Dir(s.data), last)
				err := os.Mkdir(folder, 0o700)
				for i := range files {
					err = errors.Join(err, os.WriteFile(filepath.Join(folder, fmt.Sprintf("%s-%d.md", last, i)), []byte(body(last)), 0o600))
				}
				if err != nil {
					return err
				}
				if _, err := quiet.run(ctx, "import", folder, "--flat"); err != nil {
					return fmt.Errorf("%w: %s", err, quiet.log)
				}
				done = append(done, last)
			}
		},
		check: func(ctx context.Context) error {
			pages, err := s.list(ctx)
			if err != nil {
				return err
			}
			for _, name := range append(done, last) {
				found := 0
				for _, p := range pages {
					if strings.HasPrefix(p.Title, name+"-") {
						if err := s.expect(ctx, p.ID, strings.Fields(body(name))); err != nil {
							return err
						}
						found++
					}
				}
				if found > files || found < files && name != last {
					return fmt.Errorf("%d files made %d pages", files, found)
				}
			}
			return nil
		},
	}, nil
}
