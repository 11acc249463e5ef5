package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"time"

	"golang.org/x/sync/errgroup"

	"stet/domain/markdown"
)

// onPostgres runs work on three servers that share a new PostgreSQL database.
func (b *bench) onPostgres(ctx context.Context, work func([]*server) ([]row, error)) ([]row, error) {
	// It lasts until its stdin is closed.
	postgres := exec.CommandContext(context.WithoutCancel(ctx), filepath.Join(b.Web, "../domain/store/storetest/postgres.sh"), "sh", "-c", `echo "$STET_TEST_DATABASE"; cat`)
	postgres.Stderr = os.Stderr
	input, errIn := postgres.StdinPipe()
	output, errOut := postgres.StdoutPipe()
	if err := errors.Join(errIn, errOut, postgres.Start()); err != nil {
		return nil, err
	}
	defer func() { _, _ = input.Close(), postgres.Wait() }()
	address, err := bufio.NewReader(output).ReadString('\n')
	if err != nil {
		return nil, errors.New("PostgreSQL did not start")
	}
	first, err := b.startServer(ctx, "STET_DATABASE="+strings.TrimSpace(address), "STET_KEEP_BACKUPS=0")
	if err != nil {
		return nil, err
	}
	defer first.stop()
	servers := []*server{first}
	for range 2 {
		other := *first
		if err := other.serve(ctx); err != nil {
			return nil, err
		}
		defer other.stop()
		servers = append(servers, &other)
	}
	return work(servers)
}

func severalServers(ctx context.Context, b *bench, _ *server) ([]row, error) {
	return b.onPostgres(ctx, func(servers []*server) ([]row, error) {
		const usualPace = 200 * time.Millisecond
		crowded, _, err := b.typeAcross(ctx, servers, 1, 50, usualPace)
		if err != nil {
			return nil, err
		}
		spread, _, err := b.typeAcross(ctx, servers, 10, 5, usualPace)
		if err != nil {
			return nil, err
		}
		_, rate, err := b.typeAcross(ctx, servers, 90, 1, 10*time.Millisecond)
		const reach = "Three servers on PostgreSQL: a key reaches another server's typist, "
		return []row{
			{work: reach + "50 on one page", unit: "ms", stet: crowded, target: target{atMost: 20, share: 0.99}},
			{work: reach + "50 on ten pages", unit: "ms", stet: spread, target: target{atMost: 20, share: 0.99}},
			{work: "Three servers on PostgreSQL: 90 typists on their own pages, 100 keys a second each", unit: "commits/s", stet: samples{rate}},
		}, err
	})
}

func searchOnPostgres(ctx context.Context, b *bench, _ *server) ([]row, error) {
	return b.onPostgres(ctx, func(servers []*server) ([]row, error) {
		rows, err := searchPages(ctx, b, servers[0])
		rows = rows[:min(len(rows), 1)]
		for i := range rows {
			rows[i] = row{work: "Three servers on PostgreSQL: search 10,000 pages", unit: "ms", stet: rows[i].stet}
		}
		return rows, err
	})
}

// typeAcross deals typists out to the servers in turn, for ten seconds. It returns how long each
// key took from being due until it reached each typist of another server, and the commits in a second.
func (b *bench) typeAcross(ctx context.Context, servers []*server, pages, each int, keyEvery time.Duration) (reach samples, rate float64, err error) {
	ctx, cancel := context.WithTimeout(ctx, 2*time.Minute)
	defer cancel()
	count, source := int(10*time.Second/keyEvery), b.library.prose(max(1000/pages, 100))
	text := strings.Repeat(sentence, count/len(sentence)+1)[:count]
	start, err := markdown.Parse(source)
	if err != nil {
		return nil, 0, err
	}
	client, err := servers[0].signIn(ctx)
	if err != nil {
		return nil, 0, err
	}
	typists, wants, ids := make([]*typist, pages*each), make([][]string, pages), make([]string, pages)
	var shared sync.Map
	for i := range typists {
		if i%each == 0 {
			p, err := servers[0].create(ctx, source)
			if err != nil {
				return nil, 0, err
			}
			ids[i/each], wants[i/each] = p.id, p.texts()
		}
		typists[i] = &typist{name: fmt.Sprint("t", i), block: i % each * 19, page: start, version: 1, arrivals: map[int]arrival{}}
		if each > 1 {
			typists[i].shared = &shared
		}
		if err := typists[i].join(ctx, servers[i%len(servers)], client, ids[i/each]); err != nil {
			return nil, 0, err
		}
		wants[i/each][typists[i].block] += text
	}
	// What making the pages and the database has left to do is no part of typing.
	for _, s := range servers {
		if err := s.awaitIndex(ctx); err != nil {
			return nil, 0, err
		}
	}
	syscall.Sync()
	group, typing := errgroup.WithContext(ctx)
	began := time.Now().Add(500 * time.Millisecond)
	for i, t := range typists {
		keys := schedule{text, began.Add(keyEvery * time.Duration(i) / time.Duration(len(typists))), keyEvery}
		group.Go(func() error { return t.run(typing, keys, start.Size()+each*count) })
	}
	if err := group.Wait(); err != nil {
		return nil, 0, err
	}
	took := time.Since(began)
	for i, t := range typists {
		if err := errors.Join(same(textsOf(t.page), wants[i/each]), servers[i%len(servers)].expect(ctx, ids[i/each], wants[i/each])); err != nil {
			return nil, 0, fmt.Errorf("typist %s: %w", t.name, err)
		}
		for other := i / each * each; other < (i/each+1)*each; other++ {
			for version, sent := range t.arrivals {
				if !sent.due.IsZero() && other%len(servers) != i%len(servers) {
					reach = append(reach, milliseconds(typists[other].arrivals[version].at.Sub(sent.due)))
				}
			}
		}
		rate += float64(t.seq) / took.Seconds()
	}
	return reach, rate, nil
}
