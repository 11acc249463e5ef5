package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"strings"
	"sync/atomic"
	"time"
)

type soak struct {
	Soak    bool    `help:"Look for faults instead of timing." group:"Soak"`
	Rounds  int     `help:"How many times to kill the server in the middle of its work." group:"Soak"`
	Minutes float64 `help:"How long a crowd works on one server." group:"Soak"`
	Limits  bool    `help:"Go past each limit, on a server whose memory is capped." group:"Soak"`
	Growth  bool    `help:"Compare the cost of awkward pages at two sizes." group:"Soak"`
	Typists int     `help:"How many of that crowd type." default:"500" group:"Soak"`
}

func (b *bench) runSoak(ctx context.Context) error {
	switch {
	case b.Limits:
		return b.passLimits(ctx)
	case b.Growth:
		return b.compareGrowth(ctx)
	case b.Rounds <= 0 && b.Minutes <= 0:
		return errors.New("--soak needs --rounds, --minutes, --limits or --growth")
	}
	// Each agent and searcher keeps its connection, as real ones do.
	http.DefaultTransport.(*http.Transport).MaxIdleConnsPerHost = 64
	if b.Rounds > 0 {
		if err := b.killRounds(ctx); err != nil {
			return err
		}
	}
	if b.Minutes > 0 {
		return b.holdCrowd(ctx, time.Duration(b.Minutes*float64(time.Minute)))
	}
	return nil
}

// errorLog passes a server's log on, and counts its errors.
type errorLog struct{ count atomic.Int64 }

func (l *errorLog) Write(text []byte) (int, error) {
	l.count.Add(int64(bytes.Count(text, []byte("level=ERROR"))))
	return os.Stderr.Write(text)
}

func (l *errorLog) check() error {
	if count := l.count.Load(); count > 0 {
		return fmt.Errorf("the server logged %d errors", count)
	}
	return nil
}

// soakServer is startServer with a log that is watched, a browser's sign-in and an agent's token.
type soakServer struct {
	*server
	errors  *errorLog
	browser *http.Client
	agent   string
}

func (b *bench) startSoakServer(ctx context.Context) (s soakServer, err error) {
	if s.server, err = b.startServer(ctx); err != nil {
		return s, err
	}
	s.stop()
	s.errors = &errorLog{}
	s.log = s.errors
	if s.agent, err = s.run(ctx, "token", "add", "--email", ana, "--agent", "Soak", "--allow", "all"); err != nil {
		return s, err
	}
	if err := s.serve(ctx); err != nil {
		return s, err
	}
	if s.browser, err = s.signIn(ctx); err != nil {
		s.stop()
	}
	return s, err
}

type staged struct {
	ShadowID string `json:"shadow_id"`
	RunID    string `json:"run_id"`
}

func paragraphs(text string, count int) string { return strings.Repeat(text+"\n\n", count) }
