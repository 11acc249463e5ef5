package main

import (
	"archive/zip"
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"stet/domain/doc"
)

func importPages(ctx context.Context, b *bench, s *server) ([]row, error) {
	const count = 5
	taken, err := repeat(count, func(int) (float64, error) {
		began := time.Now()
		err := s.importCopy(ctx, b.Pages)
		return float64(len(b.library)) / time.Since(began).Seconds(), err
	})
	if err != nil {
		return nil, err
	}
	held, err := s.countContents(ctx)
	for _, f := range b.library {
		if content := strings.Join(textsOf(f.page), "\n"); err == nil && held[content] <= count && !isRewritten(f.page) {
			err = fmt.Errorf("%d imports made %d pages with the text of %s", count+1, held[content], f.path)
		}
	}
	work := fmt.Sprintf("`stet import` of %d files", len(b.library))
	return []row{{work, "pages/s", taken, peer{name: "SiYuan 3.7.3: 125 pages/s (stated)"}, target{atLeast: 500}}}, err
}

// isRewritten reports whether a page has addresses in its text, which an import changes.
func isRewritten(n *doc.Node) bool {
	if n.Type == doc.InlineHTML || n.Type == doc.HTMLBlock {
		return strings.Contains(n.PlainText(), "src=") || strings.Contains(n.PlainText(), "href=")
	}
	return n.Type == doc.WikiLink || n.Type == doc.Embed || slices.ContainsFunc(n.Content, isRewritten)
}

// importCopy imports under a new page, where no earlier import's pages are found.
func (s *server) importCopy(ctx context.Context, folder string) error {
	parent, err := s.create(ctx, "Imported")
	if err == nil {
		_, err = s.importQuietly(ctx, folder, "--parent", parent.id)
	}
	return err
}

// importQuietly shows the report only if the import fails.
func (s *server) importQuietly(ctx context.Context, args ...string) (string, error) {
	command := s.command(ctx, s.binary, append([]string{"import"}, args...)...)
	command.Stderr = nil
	output, err := command.CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("stet import: %w: %s", err, output[max(0, len(output)-600):])
	}
	return string(output), nil
}

// The large archive has bigPages pages, and a picture of 1 MB on every tenth.
const bigPages, bigPictures = 10_000, 1000

func importArchive(ctx context.Context, b *bench, s *server) ([]row, error) {
	file := filepath.Join(b.scratch, "large.zip")
	defer os.Remove(file)
	size, err := b.writeArchive(file)
	if err != nil {
		return nil, err
	}
	output, err := s.importQuietly(ctx, file, "--flat")
	if err != nil {
		return nil, err
	}
	if wanted := fmt.Sprintf("Imported %d pages", bigPages+bigPages/100); !strings.Contains(output, wanted) {
		return nil, fmt.Errorf("wrong result: %q, not %q", output[max(0, len(output)-200):], wanted)
	}
	if stored, err := os.ReadDir(filepath.Join(s.data, "files")); len(stored) != bigPictures {
		return nil, errors.Join(err, fmt.Errorf("wrong result: %d files are stored, not %d", len(stored), bigPictures))
	}
	// A search waits for the index, whose work belongs to the import.
	if err := s.post(ctx, "/ops", fields{"operation": "search_documents", "query": "picture"}, nil); err != nil {
		return nil, err
	}
	peak, err := memoryMiB(s.process.Process.Pid, "VmHWM")
	work := fmt.Sprintf("The server's peak memory, importing a zip of %.2f GB with %d pages", float64(size)/1e9, bigPages)
	return []row{{work, "MiB", samples{peak}, peer{}, target{atMost: 200}}}, err
}

func (b *bench) writeArchive(name string) (size int64, err error) {
	file, err := os.Create(name)
	if err != nil {
		return 0, err
	}
	defer file.Close()
	buffer, noise := bufio.NewWriterSize(file, 1<<20), rand.NewChaCha8([32]byte{})
	packer := zip.NewWriter(buffer)
	add := func(path string, method uint16, content io.Reader) {
		if err != nil {
			return
		}
		var entry io.Writer
		if entry, err = packer.CreateHeader(&zip.FileHeader{Name: path, Method: method}); err == nil {
			_, err = io.Copy(entry, content)
		}
	}
	for i := range bigPages {
		folder, source := strconv.Itoa(i/100), b.library[i%len(b.library)].source
		if i%(bigPages/bigPictures) == 0 {
			source = fmt.Sprintf("![picture](img/%d.png)\n\n%s", i, source)
			add(fmt.Sprintf("%s/img/%d.png", folder, i), zip.Store, io.LimitReader(noise, 1e6))
		}
		add(fmt.Sprintf("%s/%d.md", folder, i), zip.Deflate, strings.NewReader(source))
	}
	if err = errors.Join(err, packer.Close(), buffer.Flush()); err != nil {
		return 0, err
	}
	return file.Seek(0, io.SeekCurrent)
}
