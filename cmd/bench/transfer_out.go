package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// timeFolder times a command that fills a new folder with the library's pages.
func (b *bench) timeFolder(ctx context.Context, s *server, extension string, args ...string) (samples, error) {
	return repeat(3, func(int) (float64, error) {
		folder, err := os.MkdirTemp(b.scratch, "out-")
		if err != nil {
			return 0, err
		}
		defer os.RemoveAll(folder)
		began := time.Now()
		if _, err := s.run(ctx, append(args, folder)...); err != nil {
			return 0, err
		}
		took, pages := time.Since(began), 0
		err = filepath.WalkDir(folder, func(name string, _ os.DirEntry, err error) error {
			if filepath.Ext(name) == extension {
				pages++
			}
			return err
		})
		if err == nil && pages < len(b.library) {
			err = fmt.Errorf("%d files for %d pages", pages, len(b.library))
		}
		return float64(pages) / took.Seconds(), err
	})
}

func exportPages(ctx context.Context, b *bench, s *server) (rows []row, err error) {
	if _, err := s.run(ctx, "import", b.Pages, "--flat"); err != nil {
		return nil, err
	}
	for _, format := range [][2]string{{"markdown", ".md"}, {"html", ".html"}, {"snapshot", ".json"}} {
		taken, err := b.timeFolder(ctx, s, format[1], "export", "--format", format[0])
		if err != nil {
			return nil, err
		}
		rows = append(rows, row{work: "Export the workspace to a folder, as " + format[0], unit: "pages/s", stet: taken})
	}
	return rows, nil
}

func mirrorPages(ctx context.Context, b *bench, s *server) ([]row, error) {
	if _, err := s.run(ctx, "import", b.Pages, "--flat"); err != nil {
		return nil, err
	}
	first, err := b.timeFolder(ctx, s, ".md", "mirror", "--once")
	if err != nil {
		return nil, err
	}
	p, err := s.create(ctx, b.library.prose(200))
	if err != nil {
		return nil, err
	}
	folder := filepath.Join(s.data, "mirror")
	mirroring, stop := context.WithCancel(ctx)
	command := s.command(mirroring, s.binary, "mirror", folder)
	defer func() {
		stop()
		_ = command.Wait() // it was killed
	}()
	output, err := command.StdoutPipe()
	if err = errors.Join(err, command.Start()); err != nil {
		return nil, err
	}
	if _, err := bufio.NewReader(output).ReadString('\n'); err != nil {
		return nil, fmt.Errorf("stet mirror did not start: %w", err)
	}
	file := filepath.Join(folder, "Benchmark.md")
	down, err := repeat(20, func(round int) (float64, error) {
		began, words := time.Now(), "From the server "+strconv.Itoa(round)+"."
		if err := s.post(ctx, "/ops", fields{"operation": "create_block", "document_id": p.id, "content": words}, nil); err != nil {
			return 0, err
		}
		return await(began, func() (bool, error) {
			text, err := os.ReadFile(file)
			return strings.Contains(string(text), words), err
		})
	})
	if err != nil {
		return nil, err
	}
	up, err := repeat(20, func(round int) (float64, error) {
		text, err := os.ReadFile(file)
		began, words := time.Now(), "From the file "+strconv.Itoa(round)+"."
		if err = errors.Join(err, os.WriteFile(file, fmt.Appendf(text, "\n%s\n", words), 0o600)); err != nil {
			return 0, err
		}
		return await(began, func() (bool, error) {
			now, err := s.read(ctx, p.id)
			return len(now.blocks) == len(p.blocks)+len(down)+round+2 && now.blocks[len(now.blocks)-1].Text == words, err
		})
	})
	return []row{
		{work: "Mirror the workspace into an empty folder", unit: "pages/s", stet: first},
		{"Mirror: from an edit to its file, one edit on the heels of another", "ms", down, peer{}, target{atMost: 1000, share: 1}},
		{"Mirror: from a save to its page", "ms", up, peer{}, target{atMost: 1000, share: 1}},
	}, err
}

// await returns the milliseconds until something has happened.
func await(began time.Time, happened func() (bool, error)) (float64, error) {
	for ; time.Since(began) < 30*time.Second; time.Sleep(5 * time.Millisecond) {
		if done, err := happened(); done || err != nil {
			return milliseconds(time.Since(began)), err
		}
	}
	return 0, errors.New("an edit never reached the other side")
}
