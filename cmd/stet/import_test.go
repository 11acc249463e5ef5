package main

import (
	"context"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
)

func (m *team) importFrom(ctx context.Context, command importCmd) (output string, err error) {
	var out strings.Builder
	err = command.run(ctx, &out, &out, false)
	return out.String(), err
}

func wantSaid(t *testing.T, said any, texts ...string) {
	t.Helper()
	if err, isError := said.(error); isError {
		said = err.Error()
	}
	for _, text := range texts {
		if got, _ := said.(string); !strings.Contains(got, text) {
			t.Errorf("%q is not in %q", text, got)
		}
	}
}

func TestImportSendsAFolderAndReportsByFile(t *testing.T) {
	m := newTeam(t)
	outside := filepath.Join(t.TempDir(), "secret.md")
	sure(0, os.WriteFile(outside, []byte("secret"), 0o600))
	sure(0, os.CopyFS(m.dir, fstest.MapFS{
		`a/"1" 100%.md`: {Data: []byte("one\ntwo ![](gone.png)")}, "latin.md": {Data: []byte("caf\xe9")},
		".obsidian/app.json": {Data: []byte("{}")}, ".obsidian/plugins/x.md": {}, "node_modules/y.md": {},
	}))
	sure(0, os.Symlink(outside, filepath.Join(m.dir, "out.md")))
	sure(0, os.Symlink(filepath.Dir(outside), filepath.Join(m.dir, "elsewhere")))

	said, err := m.importFrom(t.Context(), importCmd{Path: m.dir, Server: m.person})
	wantSaid(t, said, "Imported 2 pages", "latin.md: line 1 is not UTF-8", "out.md: it is a symbolic link", "elsewhere: it is a symbolic link",
		"these images were not among the files: gone.png")
	wantSaid(t, err, "2 files could not be imported")
	for _, page := range m.op("list_documents", "", nil).Documents {
		if page.Title != "a" {
			wantSaid(t, page.Title+m.op("export_document", page.ID, nil).Content, `"1" 100%one\`)
		}
	}

	said, err = m.importFrom(t.Context(), importCmd{Path: filepath.Join(m.dir, "a"), Server: m.agent})
	if wantSaid(t, said, "Staged 1 page for review: "+m.person.URL+"/reviews/"); err != nil {
		t.Errorf("a missing image fails the import: %v", err)
	}
	for cause, command := range map[string]importCmd{
		"no such file":          {Path: filepath.Join(m.dir, "none"), Server: m.person},
		"no page with the id":   {Path: m.dir, Server: m.person, Parent: "nowhere"},
		"does not accept":       {Path: m.dir, Server: serverFlags{URL: m.person.URL, Token: "wrong"}},
		"there are no pages in": {Path: t.TempDir(), Server: m.person},
	} {
		_, err := m.importFrom(t.Context(), command)
		wantSaid(t, err, cause)
	}
}

func TestInterruptingTheCommandLeavesNoPage(t *testing.T) {
	m := newTeam(t)
	sure(0, os.CopyFS(m.dir, fstest.MapFS{"a.md": {}, "b.md": {}}))
	ctx, interrupt := context.WithCancel(t.Context())
	// The import ends on the server, and the command is interrupted before it hears of that.
	intercept := func(w http.ResponseWriter, r *http.Request, site http.Handler) {
		if r.Method == http.MethodGet {
			interrupt()
			sure(w.Write([]byte(`{"status": "running"}`)))
			return
		}
		site.ServeHTTP(w, r)
	}
	m.intercept.Store(&intercept)
	_, err := m.importFrom(ctx, importCmd{Path: m.dir, Server: m.person})
	wantSaid(t, err, "cancelled")
	if pages := m.op("list_documents", "", nil).Documents; len(pages) > 0 {
		t.Errorf("%d pages are left", len(pages))
	}
}
