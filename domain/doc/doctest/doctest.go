// Package doctest owns the one way that tests build pages: from Markdown, from
// the corpus, or at random.
//
// It may import doc and markdown, and only tests and benchmarks import it.
package doctest

import (
	"embed"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"stet/domain/doc"
	"stet/domain/markdown"
)

// IDs makes the ids prefix1, prefix2 and so on.
func IDs(prefix string) doc.NewID {
	var count atomic.Int64
	return func() string { return prefix + strconv.FormatInt(count.Add(1), 10) }
}

// Page builds a page whose blocks are b1, b2 and so on, in page order.
func Page(t testing.TB, source string) *doc.Node {
	t.Helper()
	page, err := markdown.Parse(source)
	if err != nil {
		t.Fatalf("doctest: %v", err)
	}
	return page.WithIDs(IDs("b"))
}

// Span is the stretch between two positions of a page.
type Span struct{ From, To int }

// Marked is Page for Markdown in whose text « and » mark a span.
func Marked(t testing.TB, source string) (*doc.Node, Span) {
	t.Helper()
	// A Chinese symbol stands in for the marks, since emphasis may start or end beside one.
	page := Page(t, strings.NewReplacer("«", standIn, "»", standIn).Replace(source))
	var found []int
	page = unmark(page, 0, &found)
	if len(found) != 2 {
		t.Fatalf("doctest: want one « and one » in the text of %q", source)
	}
	return page, Span{found[0], found[1]}
}

const standIn = "〓"

// unmark takes the marks out of a node whose content starts at pos, and notes where they were.
func unmark(n *doc.Node, pos int, found *[]int) *doc.Node {
	content := make([]*doc.Node, len(n.Content))
	for i, child := range n.Content {
		if parts := strings.Split(child.Text, standIn); len(parts) > 1 {
			at := pos
			for _, part := range parts[:len(parts)-1] {
				at += doc.TextSize(part)
				*found = append(*found, at)
			}
			child = doc.NewText(strings.Join(parts, ""), child.Marks)
		} else if !child.Type.Leaf {
			child = unmark(child, pos+1, found)
		}
		content[i] = child
		pos += child.Size()
	}
	return n.WithContent(content)
}

//go:embed pages
var fixtures embed.FS

// Corpus returns the folder $STET_CORPUS/pages or, without that variable, a few small pages.
func Corpus(t testing.TB) fs.FS {
	t.Helper()
	if folder := os.Getenv("STET_CORPUS"); folder != "" {
		return os.DirFS(filepath.Join(folder, "pages"))
	}
	pages, err := fs.Sub(fixtures, "pages")
	if err != nil {
		t.Fatal(err)
	}
	return pages
}

// File is one Markdown file of the corpus.
type File struct{ Path, Source string }

// CorpusFiles reads every Markdown file of Corpus, in order of path.
func CorpusFiles(t testing.TB) []File {
	t.Helper()
	var files []File
	corpus := Corpus(t)
	err := fs.WalkDir(corpus, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || path.Ext(name) != ".md" {
			return err
		}
		source, err := fs.ReadFile(corpus, name)
		files = append(files, File{name, string(source)})
		return err
	})
	if err != nil || len(files) == 0 {
		t.Fatalf("doctest: found %d corpus pages: %v", len(files), err)
	}
	return files
}
