package web

import (
	"archive/zip"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"stet/domain/llm/llmtest"
	"stet/domain/store"
	"stet/domain/workspace"
)

var keepFormat = flag.Bool("keep-format", false, "add a data folder of the present format to testdata/formats")

const (
	keptPage = "# 发布计划\n\nWe ship on **Friday** with $x^2$.\n\n- [x] Draft\n  - Nested\n\n> [!note]\n> Careful.\n\n```go\nrun()\n```"
	keptFile = "%PDF-1.7 合同"
)

// keepsake makes a small data folder. What it has once made, wantKeepsake must go on finding.
func keepsake(t *testing.T) (file string, format int) {
	s := newSite(t, func(c *Config) { c.ShadowLife = 100 * 365 * 24 * time.Hour })
	s.Member("Mei", workspace.Viewer)
	browser := s.Browser("Ana")
	browser.Form(modelPath, "provider", "compatible", "url", "http://127.0.0.1:1/v1", "model", "small", "key", llmtest.Key).OK()
	page := s.Ana.Op("create", "", P{"title": "Launch", "content": keptPage}).OK().DocumentID
	address := s.Ana.Upload(page, "合同.pdf", strings.NewReader(keptFile)).FileURL()
	browser.Socket(page, "a", 1).Edit(1, 1, typing(5, " 2027"))
	accepted := s.Agent.Op("replace_text", page, P{"find": "Friday", "replace": "Monday", "match_scope": "document"}).OK()
	s.Ana.Accept(accepted.ShadowID).OK()
	pending := s.Agent.Op("create_block", page, P{"content": "Tell Mei."}).OK()
	s.Ana.Op("create", "", P{"title": "Ids", "parent_id": page, "content": "`" + address + " " + accepted.RunID + " " + pending.ShadowID + "`"}).OK()
	return s.Backup(), must(s.db.Format(t.Context()))
}

func wantKeepsake(t *testing.T, file string) {
	s := newEmptySite(t)
	s.shut()
	archive := must(zip.OpenReader(file))
	defer archive.Close()
	want(t, "emptying", os.RemoveAll(s.place.Dir), nil)
	want(t, "unpacking", os.CopyFS(s.place.Dir, archive), nil)
	if s.db.Shared() {
		s.place.Files = t.TempDir()
		must(store.Move(t.Context(), s.place, func(*store.DB) error { return nil }))
	}
	s.open()
	want(t, "problems", s.Problems(), "")

	s.Ana = s.AgentOf("Ana", "")
	pages := s.Ana.Get("/api/v1/documents").OK().Documents
	if pages[0].Title != "Launch" {
		slices.Reverse(pages)
	}
	want(t, "tree", []any{len(pages), pages[0].Title, pages[1].ParentID}, []any{2, "Launch", pages[0].ID})
	page, ids := pages[0].ID, strings.Fields(strings.Trim(s.Markdown(pages[1].ID), "`"))
	want(t, "the file", s.Browser("Mei").Get(ids[0]).Body, keptFile)
	s.AgentOf("Mei", "").Op("create_block", page, P{"content": "No"}).WantError("forbidden", "")
	s.Browser("Ana").Get(modelPath).WantText("A key is set")
	must(s.currentModel())
	s.Ana.Op("search_documents", "", P{"query": "发布"}).WantText(page)
	typed := strings.Replace(keptPage, "计划", "计划 2027", 1)
	s.WantPage(page, strings.Replace(typed, "Friday", "Monday", 1))
	s.Ana.Accept(ids[2]).OK()
	s.Ana.Undo(ids[1]).OK()
	s.WantPage(page, typed+"\n\nTell Mei.")
	s.Ana.Op("restore_version", page, P{"version": 1}).OK()
	s.WantPage(page, keptPage)
}

func TestEveryFormatOpensWhole(t *testing.T) {
	fresh, format := keepsake(t)
	present := fmt.Sprintf("testdata/formats/%d.zip", format)
	if *keepFormat {
		want(t, "keeping", os.MkdirAll(filepath.Dir(present), 0o755), nil)
		want(t, "keeping", os.WriteFile(present, must(os.ReadFile(fresh)), 0o644), nil)
	}
	kept := must(filepath.Glob("testdata/formats/*.zip"))
	if len(kept) > 0 && !slices.Contains(kept, present) {
		t.Errorf("%s is missing; run make fixture", present)
	}
	for _, file := range append(kept, fresh) {
		t.Run(filepath.Base(file), func(t *testing.T) { wantKeepsake(t, file) })
	}
}
