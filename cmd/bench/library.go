package main

import (
	"cmp"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"stet/domain/doc"
	"stet/domain/markdown"
)

// library is the Markdown that the work is done on, from the shortest file to the longest.
type library []file

type file struct {
	path, source string
	page         *doc.Node
}

func (f file) String() string {
	return fmt.Sprintf("%s, %d KB", path.Base(f.path), (len(f.source)+999)/1000)
}

func (b *bench) readPages() (err error) {
	if corpus := os.Getenv("STET_CORPUS"); b.Pages == "" && corpus != "" {
		b.Pages = filepath.Join(corpus, "pages")
	}
	if b.Pages == "" {
		b.Pages = filepath.Join(b.scratch, "pages")
		if err := generate(b.Pages); err != nil {
			return err
		}
	}
	if b.library, err = readLibrary(os.DirFS(b.Pages)); err != nil {
		return fmt.Errorf("reading %s: %w", b.Pages, err)
	}
	if len(b.library.paragraphs(1)) == 0 {
		return fmt.Errorf("%s has no .md file with a paragraph of text", b.Pages)
	}
	return nil
}

func readLibrary(folder fs.FS) (files library, err error) {
	err = fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != "." && entry.Name()[0] == '.':
			return fs.SkipDir
		case !entry.Type().IsRegular() || path.Ext(name) != ".md" || entry.Name()[0] == '.':
			return nil
		}
		source, err := fs.ReadFile(folder, name)
		if err != nil {
			return err
		}
		page, err := markdown.Parse(string(source))
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		files = append(files, file{name, string(source), page})
		return nil
	})
	slices.SortStableFunc(files, func(a, b file) int { return cmp.Compare(len(a.source), len(b.source)) })
	return files, err
}

// paragraphs returns that many of the library's, with their formatting. It starts over if it runs out.
func (l library) paragraphs(count int) (found []*doc.Node) {
	for _, f := range l {
		for _, n := range f.page.Content {
			if isText(n) && n.ContentSize() >= 40 {
				found = append(found, n)
			}
		}
	}
	if len(found) == 0 {
		return nil
	}
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(found), func(i, j int) { found[i], found[j] = found[j], found[i] })
	return slices.Repeat(found, count/len(found)+1)[:count]
}

// prose is the Markdown of a page with that many blocks.
func (l library) prose(count int) string { return markdown.FormatBlocks(l.paragraphs(count)) }

func isText(n *doc.Node) bool {
	return n.Type == doc.Paragraph && !slices.ContainsFunc(n.Content, func(inline *doc.Node) bool { return inline.Type != doc.Text })
}

// generate writes 400 pages of English and Chinese, from 1 KB up, and one of about 400 KB.
func generate(folder string) error {
	random := rand.New(rand.NewPCG(1, 2))
	vocabularies := [][]string{
		strings.SplitAfter("the team reviews each **release** before `deploy` runs and writes down what its owners decided ", " "),
		strings.Split("团队在每次发布之前检查变更并记录负责人的决定", ""),
	}
	files := map[string]string{}
	for i := range 400 {
		sections, words := 2+i*i/4000, vocabularies[i%2]
		if i == 399 {
			sections = 800
		}
		var text strings.Builder
		for section := range sections {
			fmt.Fprintf(&text, "## Section %d\n\n", section+1)
			for _, opening := range []string{"", "- ", "- ", ""} {
				text.WriteString(opening)
				for range 20 + random.IntN(40) {
					text.WriteString(words[random.IntN(len(words))])
				}
				text.WriteString("\n\n")
			}
		}
		files[filepath.Join(folder, fmt.Sprintf("generated-%03d.md", i))] = text.String()
	}
	err := os.MkdirAll(folder, 0o700)
	for name, text := range files {
		err = cmp.Or(err, os.WriteFile(name, []byte(text), 0o600))
	}
	return err
}
