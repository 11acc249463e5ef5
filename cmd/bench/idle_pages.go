package main

import (
	"context"
	"time"
)

// idlePages reads 200 long pages, and then leaves the server alone for a little longer than it keeps a page.
func idlePages(ctx context.Context, b *bench, s *server) ([]row, error) {
	const pages, wait = 200, 65 * time.Second
	parent, err := s.create(ctx, "Read once")
	if err != nil {
		return nil, err
	}
	ids, err := s.createSiblings(ctx, parent.id, b.library.prose(500), pages)
	if err != nil {
		return nil, err
	}
	s.stop()
	err = s.serve(ctx)
	for i := 0; i < pages && err == nil; i++ {
		_, err = s.read(ctx, ids[i])
	}
	if err != nil {
		return nil, err
	}
	open, err := memoryMiB(s.process.Process.Pid, "RssAnon")
	if err != nil {
		return nil, err
	}
	select {
	case <-time.After(wait):
	case <-ctx.Done():
	}
	idle, err := memoryMiB(s.process.Process.Pid, "RssAnon")
	work := "Memory apart from the program's file, 65 s after 200 pages of 500 blocks were read"
	return []row{{work, "MiB", samples{idle}, peer{"Just after", samples{open}}, half}}, err
}
