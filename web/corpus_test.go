package web

import (
	"os"
	"path/filepath"
	"testing"

	"stet/domain/doc/doctest"
	"stet/domain/markdown"
)

// revisions returns real pages before and after an edit, or a small pair of our own.
func revisions(t *testing.T) map[string][2]string {
	corpus := os.Getenv("STET_CORPUS")
	if corpus == "" {
		return map[string][2]string{"own": {"# Plan\n\nShip Friday.\n\n- a\n- b\n\n结束", "# Plan\n\n- b\n- a\n  - c\n\nShip on Monday.\n\n结束"}}
	}
	pairs := map[string][2]string{}
	for _, before := range must(filepath.Glob(filepath.Join(corpus, "revisions", "*", "before.md"))) {
		folder := filepath.Dir(before)
		pairs[filepath.Base(folder)] = [2]string{string(must(os.ReadFile(before))), string(must(os.ReadFile(filepath.Join(folder, "after.md"))))}
	}
	if len(pairs) == 0 {
		t.Fatalf("%s has no revisions", corpus)
	}
	return pairs
}

func TestRealRevisionsAreStagedAcceptedAndUndone(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	for name, pair := range revisions(t) {
		t.Run(name, func(t *testing.T) {
			s.t = t
			page, expected := s.Page(pair[0]), s.Page(pair[1])
			before, original := s.Ana.Op("query", page, nil).OK().Blocks, s.Markdown(page)
			staged := s.Stage(page, pair[1])
			if len(staged.Changes) == 0 {
				s.WantPage(expected, original) // the two differ only in how their Markdown is spelt
				return
			}
			for _, c := range s.Ana.Accept(staged.ShadowID).OK().Changes {
				if c.Status != "accepted" {
					t.Fatalf("not accepted: %+v", c)
				}
			}
			s.WantPage(page, s.Markdown(expected))

			// A block is untouched if no other on either side has its type and text.
			after := s.Ana.Op("query", page, nil).OK().Blocks
			olds, news := map[string][]string{}, map[string][]string{}
			for _, b := range before {
				olds[b.Type+b.Text] = append(olds[b.Type+b.Text], b.ID)
			}
			for _, b := range after {
				news[b.Type+b.Text] = append(news[b.Type+b.Text], b.ID)
			}
			for _, b := range after {
				if old := olds[b.Type+b.Text]; b.Text != "" && len(old) == 1 && len(news[b.Type+b.Text]) == 1 && old[0] != b.ID {
					t.Errorf("%s %q lost its id", b.Type, b.Text)
				}
			}
			want(t, "conflicts", len(s.Ana.Undo(staged.RunID).OK().Conflicts), 0)
			s.WantPage(page, original)
			want(t, "blocks after undo", s.Ana.Op("query", page, nil).OK().Blocks, before)
		})
	}
}

// Package markdown's tests show that Parse and Format lose no text. This shows that storing loses nothing more.
func TestEveryRealPageIsStoredWholeAndIsNoChangeToItself(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	files, pages := doctest.CorpusFiles(t), []string{}
	for _, file := range files {
		pages = append(pages, s.Ana.Op("import_document", "", P{"title": file.Path, "content": file.Source}).OK().DocumentID)
	}
	s.Restart()
	for i, file := range files {
		exported := s.Agent.Op("export_document", pages[i], nil).OK().Content
		if exported != markdown.Format(must(markdown.Parse(file.Source))) {
			t.Errorf("%s was not stored whole", file.Path)
		}
		if changes := s.Agent.Op("markdown_edit", pages[i], P{"full_content": exported, "base_version": 1}).OK().Changes; len(changes) > 0 {
			t.Errorf("%s differs from its own export: %+v", file.Path, changes[0])
		}
	}
}
