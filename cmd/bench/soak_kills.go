package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"sync"
	"sync/atomic"
	"time"
)

// roundsPerFolder bounds what `stet verify` must replay after each kill.
const roundsPerFolder = 20

// chore is one client's part in a round.
type chore struct {
	name string
	// work writes until it fails, and counts what is acknowledged.
	work func(ctx context.Context, acked *atomic.Int64) error
	// check is called after the restart.
	check func(ctx context.Context) error
}

// chores end with the slowest.
var chores = []func(context.Context, soakServer) (chore, error){typing, batching, reviewing, asking, uploading, importing}

func (b *bench) killRounds(ctx context.Context) error {
	began, acked := time.Now(), make([]atomic.Int64, len(chores))
	var names []string
	for first := 1; first <= b.Rounds; first += roundsPerFolder {
		s, err := b.startSoakServer(ctx)
		if err != nil {
			return err
		}
		for round := first; round <= min(b.Rounds, first+roundsPerFolder-1); round++ {
			if names, err = killRound(ctx, s, acked); err != nil {
				s.stop()
				kept := b.scratch + "-failed"
				return errors.Join(fmt.Errorf("round %d, whose data folder is kept as %s: %w", round, kept, err), os.Rename(s.data, kept))
			}
			fmt.Fprint(os.Stderr, ".")
		}
		s.stop()
	}
	fmt.Printf("\n%d kills in %.0f s lost nothing. Acknowledged and found again:\n", b.Rounds, time.Since(began).Seconds())
	for i, name := range names {
		fmt.Printf("%8d %s\n", acked[i].Load(), name)
	}
	return nil
}

func killRound(ctx context.Context, s soakServer, acked []atomic.Int64) (names []string, err error) {
	ctx, cancel := context.WithTimeout(ctx, 2*time.Minute)
	defer cancel()
	round := make([]chore, len(chores))
	for i, prepare := range chores {
		if round[i], err = prepare(ctx, s); err != nil {
			return nil, err
		}
		names = append(names, round[i].name)
	}
	var killed, broken atomic.Bool
	var working sync.WaitGroup
	failures, imported := make([]error, len(round)), &acked[len(acked)-1]
	before := imported.Load()
	for i, c := range round {
		working.Go(func() {
			if err := c.work(ctx, &acked[i]); !killed.Load() {
				broken.Store(true)
				failures[i] = fmt.Errorf("%s ended before the kill: %w", c.name, err)
			}
		})
	}
	// However slow the machine is, each client has something to lose by the time that an import has.
	for imported.Load() == before && !broken.Load() {
		time.Sleep(time.Millisecond)
	}
	time.Sleep(rand.N(300 * time.Millisecond))
	killed.Store(true)
	_ = s.process.Process.Kill()
	_ = s.process.Wait() // it says that it was killed
	working.Wait()

	// The server outlives the round.
	if err := errors.Join(append(failures, s.serve(context.WithoutCancel(ctx)))...); err != nil {
		return nil, err
	}
	working.Go(func() { _, err = s.run(ctx, "verify") })
	for i, c := range round {
		if err := c.check(ctx); err != nil {
			failures[i] = fmt.Errorf("%s: %w", c.name, err)
		}
	}
	working.Wait()
	return names, errors.Join(append(failures, err, s.errors.check())...)
}
