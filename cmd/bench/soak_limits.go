package main

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strconv"
	"strings"
	"time"
)

// The server gets this much memory in all, and this much processor time for each refusal.
const (
	memoryCap  = 1 << 30
	refusalCap = 2 * time.Second
)

// edge is a request just past a limit, and words by which the refusal must name it.
type edge struct {
	limit, words string
	try          func() error
}

func (b *bench) passLimits(ctx context.Context) (failures error) {
	s, err := b.startSoakServer(ctx)
	if err != nil {
		return err
	}
	defer s.stop()
	pid := strconv.Itoa(s.process.Process.Pid)
	if said, err := exec.CommandContext(ctx, "prlimit", "--pid", pid, "--data="+strconv.Itoa(memoryCap)).CombinedOutput(); err != nil {
		return fmt.Errorf("capping the server's memory, which needs Linux: %w: %s", err, said)
	}
	p, err := s.create(ctx, "Left alone: aaaaaaaaaa")
	if err != nil {
		return err
	}
	edges, err := s.edges(ctx, p)
	full, failed := s.fullEdges(ctx)
	if err := errors.Join(err, failed); err != nil {
		return err
	}
	pages, err := s.list(ctx)
	if err != nil {
		return err
	}
	for _, e := range append(edges, full...) {
		var refusal error
		cpu, err := s.cpu(func() error { refusal = e.try(); return nil })
		if err != nil {
			return fmt.Errorf("%s: %w", e.limit, err)
		}
		fmt.Printf("%5d ms  %s\n", cpu.Milliseconds(), e.limit)
		if refusal == nil || !strings.Contains(refusal.Error(), e.words) || cpu > refusalCap {
			failures = errors.Join(failures, fmt.Errorf("%s: want a quick refusal with %q, and after %s got %.400s", e.limit, e.words, cpu, fmt.Sprint(refusal)))
		}
	}
	if after, err := s.list(ctx); err != nil || len(after) != len(pages) {
		failures = errors.Join(failures, err, fmt.Errorf("%d pages became %d", len(pages), len(after)))
	}
	return errors.Join(failures, s.expect(ctx, p.id, p.texts()), s.errors.check())
}
