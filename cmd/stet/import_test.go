package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/fstest"

	"github.com/go-json-experiment/json"
)

// importInto runs the command on a small folder against a server that answers as the test says.
func importInto(t *testing.T, command importCmd, answer http.HandlerFunc) (output string, err error) {
	t.Helper()
	dir := t.TempDir()
	if err := os.CopyFS(dir, fstest.MapFS{
		"a/1.md": {Data: []byte("# One")}, "a/2.md": {}, "b/3.md": {}, "b/4.md": {}, "latin.md": {Data: []byte("caf\xe9")},
	}); err != nil {
		t.Fatal(err)
	}
	server := httptest.NewServer(answer)
	defer server.Close()
	if answer == nil {
		server.Close()
	}
	command.Path, command.Server = filepath.Join(dir, command.Path), serverFlags{URL: server.URL + "/", Token: "key"}
	var out strings.Builder
	err = command.run(t.Context(), &out, &out, false)
	return out.String(), err
}

func configOf(t *testing.T, r *http.Request) map[string]string {
	var call struct {
		Operation string            `json:"operation"`
		Config    map[string]string `json:"config"`
	}
	err := json.UnmarshalRead(r.Body, &call)
	if err != nil || call.Operation != "import_document" || r.URL.Path != "/api/v1/ops" || r.Header.Get("Authorization") != "Bearer key" {
		t.Errorf("got %q at %s: %v", call.Operation, r.URL, err)
	}
	return call.Config
}

func TestImportListsBadFilesAndFails(t *testing.T) {
	var parents sync.Map
	output, err := importInto(t, importCmd{Parent: "home"}, func(w http.ResponseWriter, r *http.Request) {
		config := configOf(t, r)
		parents.Store(config["title"], config["parent_id"])
		fmt.Fprintf(w, `{"document_id":"id-%s"}`, config["title"])
	})
	if err == nil || !strings.Contains(output, "latin.md: line 1") || !strings.Contains(output, "Imported 6 pages") {
		t.Errorf("got %v and %q", err, output)
	}
	for title, want := range map[string]string{"a": "home", "One": "id-a", "4": "id-b"} {
		if got, _ := parents.Load(title); got != want {
			t.Errorf("%s is under %v, want %s", title, got, want)
		}
	}
}

func TestImportTakesOneFile(t *testing.T) {
	output, err := importInto(t, importCmd{Path: "a/1.md"}, func(w http.ResponseWriter, r *http.Request) {
		if config := configOf(t, r); len(config) != 2 || config["title"] != "One" || config["content"] != "# One" {
			t.Errorf("got %v", config)
		}
		fmt.Fprint(w, `{"document_id":"d"}`)
	})
	if err != nil || !strings.HasPrefix(output, "Imported 1 page in") {
		t.Errorf("got %v and %q", err, output)
	}
}

func TestAnAgentsImportIsOneReview(t *testing.T) {
	var underWay, shadows atomic.Int32
	output, _ := importInto(t, importCmd{}, func(w http.ResponseWriter, r *http.Request) {
		if underWay.Add(1) > 1 {
			t.Error("two pages were staged at once")
		}
		if configOf(t, r)["shadow_id"] != "s1" {
			shadows.Add(1)
		}
		underWay.Add(-1)
		fmt.Fprint(w, `{"document_id":"d","requires_review":true,"shadow_id":"s1","review_url":"/review/s1"}`)
	})
	if shadows.Load() != 1 || !strings.Contains(output, "Staged 6 pages for review: /review/s1") {
		t.Errorf("%d shadows were opened: %q", shadows.Load(), output)
	}
}

func TestImportStopsAtOnceWhenNoPageCanBeMade(t *testing.T) {
	for want, reply := range map[string]struct {
		status int
		body   string
	}{
		"does not accept the token": {http.StatusUnauthorized, `{"error":{"code":"unauthorized","message":"no"}}`},
		"ask an admin":              {http.StatusForbidden, `{"error":{"code":"operation_disabled","message":"ask an admin"}}`},
		"check --url":               {http.StatusOK, `<html>`},
	} {
		var calls atomic.Int32
		_, err := importInto(t, importCmd{}, func(w http.ResponseWriter, _ *http.Request) {
			calls.Add(1)
			w.WriteHeader(reply.status)
			fmt.Fprint(w, reply.body)
		})
		if err == nil || !strings.Contains(err.Error(), want) || calls.Load() != 1 {
			t.Errorf("got %v after %d calls, want %q after one", err, calls.Load(), want)
		}
	}
	if _, err := importInto(t, importCmd{}, nil); err == nil || !strings.Contains(err.Error(), "start 'stet serve'") {
		t.Errorf("with no server: %v", err)
	}
}
