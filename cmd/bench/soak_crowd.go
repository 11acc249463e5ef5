package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

const (
	typistsPerDesk = 5
	blocksPerDesk  = 100
	keyEvery       = 250 * time.Millisecond
	// After each shift all copies are compared, and typists move to other blocks. Sockets stay open.
	shift = 15 * time.Second
	// Agents swap one word for another of its length, in blocks that people type in.
	opening, swapped = "Quokka says: ", "Wombat"
)

type crowd struct {
	soakServer
	desks             []desk
	want              [][]string
	reviews, searches atomic.Int64
}

func (b *bench) holdCrowd(ctx context.Context, length time.Duration) error {
	ctx, cancel := context.WithTimeout(ctx, 2*length+2*time.Minute)
	defer cancel()
	s, err := b.startSoakServer(ctx)
	if err != nil {
		return err
	}
	defer s.stop()
	c := &crowd{soakServer: s}
	for range max(1, b.Typists/typistsPerDesk) {
		d, err := newDesk(ctx, s, paragraphs(opening+"-", blocksPerDesk), typistsPerDesk)
		if err != nil {
			return err
		}
		c.desks, c.want = append(c.desks, d), append(c.want, d.texts())
	}
	var memory samples
	shifts := max(1, int(length/shift))
	for number := range shifts {
		if err := errors.Join(c.work(ctx, number), s.errors.check()); err != nil {
			return fmt.Errorf("after %s: %w", shift*time.Duration(number), err)
		}
		resident, err := memoryMiB(s.process.Process.Pid, "VmRSS")
		if err != nil {
			return err
		}
		memory = append(memory, resident)
		fmt.Fprintf(os.Stderr, "%s: %.0f MiB\n", shift*time.Duration(number+1), resident)
	}
	if _, err := s.run(ctx, "verify"); err != nil {
		return err
	}
	var waits samples
	for _, d := range c.desks {
		for _, t := range d.typists {
			waits = append(waits, t.waits...)
		}
	}
	fmt.Printf("%d typists for %s: %d keys, %d reviews and %d searches, with no error and no divergence.\n",
		len(c.desks)*typistsPerDesk, shift*time.Duration(shifts), len(waits), c.reviews.Load(), c.searches.Load())
	fmt.Printf("Key to acknowledgement: median %.1f ms, p99 %.0f ms, worst %.0f ms.\n", waits.median(), waits.quantile(0.99), waits.quantile(1))
	return checkFlat(memory)
}

// checkFlat leaves out the first quarter, in which caches fill.
func checkFlat(memory samples) error {
	quarter := len(memory) / 4
	if quarter == 0 {
		fmt.Println("That is too short to judge memory.")
		return nil
	}
	early, late := memory[quarter:2*quarter].median(), memory[len(memory)-quarter:].median()
	fmt.Printf("Resident memory: %.0f MiB in the second quarter, %.0f MiB in the last.\n", early, late)
	if late > 1.15*early {
		return errors.New("memory grew by more than 15%")
	}
	return nil
}

func (c *crowd) work(ctx context.Context, number int) error {
	text := strings.Repeat(sentence, 10)[:shift/keyEvery]
	group, working := errgroup.WithContext(ctx)
	for i, d := range c.desks {
		for seat, t := range d.typists {
			t.block = (number*typistsPerDesk + seat) % blocksPerDesk
			c.want[i][t.block] += text
			keys, size := schedule{text, time.Now().Add(rand.N(keyEvery)), keyEvery}, t.page.Size()+typistsPerDesk*len(text)
			group.Go(func() error { return t.run(working, keys, size) })
		}
	}
	end := time.Now().Add(shift)
	keepAt := func(pause time.Duration, work func() error) {
		group.Go(func() (err error) {
			for ; err == nil && time.Now().Before(end); time.Sleep(pause) {
				err = work()
			}
			return err
		})
	}
	// Each agent has pages of its own, so that all their changes can be undone.
	const agents = 5
	for agent := range min(agents, len(c.desks)) {
		keepAt(500*time.Millisecond, func() error {
			d := c.desks[agent+agents*rand.N((len(c.desks)-agent+agents-1)/agents)]
			return c.review(working, d, d.blocks[number*typistsPerDesk%blocksPerDesk].ID)
		})
	}
	keepAt(200*time.Millisecond, func() error { return c.searchAndRead(working) })
	if err := group.Wait(); err != nil {
		return err
	}
	return c.compare(ctx)
}

func (c *crowd) review(ctx context.Context, d desk, blockID string) error {
	var shadow staged
	request := fields{"operation": "replace_text", "document_id": d.id, "block_id": blockID, "find": "Quokka", "replace": swapped}
	if _, err := c.api(ctx, c.agent, "/ops", request, &shadow); err != nil {
		return err
	}
	if c.reviews.Add(1)%4 == 0 {
		return c.post(ctx, "/shadows/"+shadow.ShadowID+"/reject", fields{}, nil)
	}
	var decided struct {
		Status string `json:"status"`
	}
	if err := c.post(ctx, "/shadows/"+shadow.ShadowID+"/accept", fields{}, &decided); err != nil || decided.Status != "merged" {
		return errors.Join(err, fmt.Errorf("an accept beside typing left its shadow %s", decided.Status))
	}
	return c.post(ctx, "/runs/"+shadow.RunID+"/undo", fields{}, nil)
}

func (c *crowd) searchAndRead(ctx context.Context) error {
	var found struct {
		Results []struct {
			ID string `json:"document_id"`
		} `json:"results"`
	}
	if err := c.post(ctx, "/ops", fields{"operation": "search_documents", "query": "quokka says"}, &found); err != nil || len(found.Results) == 0 {
		return errors.Join(err, errors.New("a search found nothing"))
	}
	c.searches.Add(1)
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, c.url+"/d/"+found.Results[0].ID, nil)
	if err == nil {
		_, _, err = send(c.browser, request)
	}
	return err
}

func (c *crowd) compare(ctx context.Context) error {
	for i, d := range c.desks {
		p, err := c.read(ctx, d.id)
		if err != nil {
			return err
		}
		if err := same(p.texts(), c.want[i]); err != nil {
			return fmt.Errorf("the server's page: %w", err)
		}
		for _, t := range d.typists {
			if err := errors.Join(t.catchUp(p.version), same(textsOf(t.page), c.want[i])); err != nil {
				return fmt.Errorf("the copy of a typist: %w", err)
			}
		}
	}
	return nil
}
