package markdown_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff/lcs"

	"stet/domain/doc"
	"stet/domain/doc/doctest"
	"stet/domain/markdown"
)

func TestUpdateKeepsTheBytesOfUntouchedBlocks(t *testing.T) {
	for name, story := range map[string]struct{ source, want string }{
		"wrapped prose and setext": {"Plan\n====\n\n\nOne __two__\nthree.\n\nOld.\n", "Plan\n====\n\n\nOne __two__\nthree.\n\nNew.\n"},
		"front matter":             {"---\na:   1\n---\n_x_\n\nOld\n", "---\na:   1\n---\n_x_\n\nNew\n"},
		"an item":                  {"*   _a_\n*   old\n    * _b_\n", "*   _a_\n*   new\n    * _b_\n"},
		"a new item":               {"+ _a_\n    + _b_\n+ c\n", "+ _a_\n    + _b_\n    + new\n+ c\n"},
		"numbers":                  {"1) a\n1) _b_\n1) _c_\n", "1) b!\n1) _c_\n"},
		"a row":                    {"| a   | b |\n|-----|---|\n| 1   | 2 |\n| 3   | 4 |\n", "| a   | b |\n|-----|---|\n| 1 | x |\n| 3   | 4 |\n"},
		"a quote":                  {">_a_\n>\n>old\n", ">_a_\n>\n>new\n"},
		"definitions":              {"[a][1]\n\n[b][2]\n\nEnd\n\n[1]: /a\n[2]: /b\n", "[a][1]\n\n[b](/b)!\n\n[1]: /a\n"},
		"Windows":                  {"\uFEFF_a_\r\n\r\nOld\r\n", "\uFEFF_a_\r\n\r\nNew\r\n\r\n- x\r\n"},
		"nothing":                  {"_a_\n* b", "_a_\n* b"},
		"an empty file":            {"", "New\n"},
		"all removed":              {"_a_\n", ""},
	} {
		if got := markdown.Update(story.source, parse(t, story.want)); got != story.want {
			t.Errorf("%s: got %q, want %q", name, got, story.want)
		}
	}
}

func TestUpdateOfRealPagesIsSmall(t *testing.T) {
	random, wide, files := rand.New(rand.NewPCG(1, 2)), 0, doctest.CorpusFiles(t)
	for _, file := range files {
		page := doc.NewOutline(parse(t, file.Source).WithIDs(doctest.IDs("b")))
		blocks := slices.DeleteFunc(slices.Collect(page.Root.Descendants()), func(b *doc.Block) bool {
			return b.Text() == "" || len(b.Textblocks()) == 0 || b.Textblocks()[0].Type.Code
		})
		if len(blocks) == 0 {
			continue
		}
		block := blocks[random.IntN(len(blocks))]
		texts := slices.Clone(block.Textblocks())
		texts[0] = texts[0].WithContent([]*doc.Node{doc.NewText("Edited", nil)})
		page.SetOwn(block, block.Own().WithTextblocks(texts))

		updated := markdown.Update(file.Source, page.Page())
		if !parse(t, updated).Equal(parse(t, markdown.Format(page.Page()))) {
			t.Errorf("%s reads as another page", file.Path)
		}
		written := 0
		for _, d := range lcs.DiffLines(strings.Split(file.Source, "\n"), strings.Split(updated, "\n")) {
			written += d.ReplEnd - d.ReplStart
		}
		if written > 3 {
			wide++
			t.Logf("%s: %d lines written", file.Path, written)
		}
	}
	if t.Logf("%d of %d edits wrote more than three lines", wide, len(files)); wide > len(files)/50 {
		t.Fail()
	}
}
