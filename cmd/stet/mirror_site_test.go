package main

import (
	"bytes"
	"context"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/go-json-experiment/json"

	"stet/domain/store"
	"stet/domain/store/storetest"
	"stet/domain/workspace"
	"stet/web"
)

// team is a real server with one admin, and a folder of theirs.
type team struct {
	t             *testing.T
	dir           string
	person, agent serverFlags
	// intercept, if set, handles requests in the site's place.
	intercept atomic.Pointer[func(http.ResponseWriter, *http.Request, http.Handler)]
	workspace *workspace.Service

	mu   sync.Mutex
	said bytes.Buffer
}

type config = map[string]any

func sure[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newTeam(t *testing.T) *team {
	t.Parallel()
	return anotherTeam(t)
}

func anotherTeam(t *testing.T) *team {
	db := sure(store.Open(t.Context(), storetest.Place(t)))
	m := &team{t: t, dir: filepath.Join(t.TempDir(), "wiki"), workspace: workspace.New(db)}
	var site *web.Site
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if intercept := m.intercept.Load(); intercept != nil {
			(*intercept)(w, r, site)
		} else {
			site.ServeHTTP(w, r)
		}
	}))
	site = sure(web.New(db, web.Config{BaseURL: server.URL, Secret: "test"}))
	t.Cleanup(func() {
		site.HangUp()
		server.Close()
		site.Close()
		_ = db.Close()
	})
	m.person.URL = server.URL
	m.person = m.member("Ana", workspace.Admin)
	m.agent = m.token("Ana", workspace.Grant{Name: "Bot", ForAgent: true, Allowed: []string{workspace.AllWrites}})
	return m
}

func (m *team) member(name string, role workspace.Role) serverFlags {
	sure(m.workspace.AddMember(m.t.Context(), workspace.Joiner{Email: strings.ToLower(name) + "@example.org", Name: name, Password: "correct horse", Role: role}))
	return m.token(name, workspace.Grant{})
}

func (m *team) token(name string, grant workspace.Grant) serverFlags {
	owner := sure(m.workspace.MemberByEmail(m.t.Context(), strings.ToLower(name)+"@example.org"))
	return serverFlags{URL: m.person.URL, Token: sure(m.workspace.AddToken(m.t.Context(), owner, grant))}
}

type listed struct {
	ID       string `json:"id"`
	Title    string `json:"title"`
	ParentID string `json:"parent_id"`
	Text     string `json:"text"`
	Priority string `json:"priority"`
	Kind     string `json:"kind"`
}

type answer struct {
	ID        string   `json:"document_id"`
	Content   string   `json:"content"`
	Version   int      `json:"version"`
	URL       string   `json:"url"`
	Documents []listed `json:"documents"`
	Blocks    []listed `json:"blocks"`
	Changes   []listed `json:"changes"`
	Shadows   []string `json:"open_shadow_ids"`
	Comments  []struct {
		Body     string `json:"body"`
		BlockID  string `json:"block_id"`
		Attached bool   `json:"attached"`
	} `json:"comments"`
}

func (m *team) send(method, path string, body []byte) (reply answer) {
	m.t.Helper()
	content, err := sure(m.person.client()).Send(context.Background(), method, path, nil, bytes.NewReader(body))
	if err == nil {
		defer content.Close()
		err = json.UnmarshalRead(content, &reply)
	}
	if err != nil {
		m.t.Fatalf("%s %.200s: %v", path, body, err)
	}
	return reply
}

func (m *team) op(name, page string, with config) answer {
	m.t.Helper()
	return m.send(http.MethodPost, "/api/v1/ops", sure(json.Marshal(config{"operation": name, "document_id": page, "config": with})))
}

func (m *team) page(title, content, parent string) string {
	return m.op("create", "", config{"title": title, "content": content, "parent_id": parent}).ID
}

func (m *team) markdown(page string) string { return m.op("export_document", page, nil).Content }

func (m *team) replace(page, find, with string) {
	m.op("markdown_edit", page, config{"edits": []config{{"search": find, "replace": with}}})
}

func (m *team) block(page, text string) listed {
	m.t.Helper()
	blocks := m.op("query", page, nil).Blocks
	at := slices.IndexFunc(blocks, func(b listed) bool { return b.Text == text })
	if at < 0 {
		m.t.Fatalf("no block is %q: %v", text, blocks)
	}
	return blocks[at]
}

// tree returns the ids of pages by their titles from the top down, and those paths in the tree's order.
func (m *team) tree() (ids map[string]string, paths []string) {
	ids, pages := map[string]string{}, m.send(http.MethodGet, "/api/v1/changes", nil).Documents
	var visit func(parent, above string)
	visit = func(parent, above string) {
		for _, page := range pages {
			if page.ParentID == parent {
				ids[above+page.Title], paths = page.ID, append(paths, above+page.Title)
				visit(page.ID, above+page.Title+">")
			}
		}
	}
	visit("", "")
	return ids, paths
}

func (m *team) wantTree(want ...string) {
	m.t.Helper()
	_, paths := m.tree()
	m.same(strings.Join(slices.Sorted(slices.Values(paths)), "|"), strings.Join(want, "|"))
}

func (m *team) same(got, want string) {
	m.t.Helper()
	if got != want {
		m.t.Fatalf("got\n%s\nwant\n%s\nafter\n%s", got, want, m.log())
	}
}

func (m *team) Write(p []byte) (int, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.said.Write(p)
}

func (m *team) log() string {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.said.String()
}

func (m *team) wantSaid(words string) {
	m.t.Helper()
	if !strings.Contains(m.log(), words) {
		m.t.Fatalf("%q is not in\n%s", words, m.log())
	}
}

func (m *team) trySync(as serverFlags) error {
	return (&mirrorCmd{Dir: m.dir, Once: true, Server: as}).run(m.t.Context(), m)
}

func (m *team) sync(as serverFlags) {
	m.t.Helper()
	if err := m.trySync(as); err != nil {
		m.t.Fatalf("%v, after\n%s", err, m.log())
	}
}

// watch runs the mirror until the test ends. What it ends with goes to the log.
func (m *team) watch(as serverFlags) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		if err := (&mirrorCmd{Dir: m.dir, Server: as}).run(m.t.Context(), m); err != nil {
			_, _ = m.Write([]byte("stopped: " + err.Error()))
		}
	}()
	m.t.Cleanup(func() { <-done })
	m.until(func() bool { return strings.Contains(m.log(), "Mirroring") })
}

func (m *team) until(holds func() bool) {
	m.t.Helper()
	for deadline := time.Now().Add(30 * time.Second); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			m.t.Fatalf("it never came to that, after\n%s\nwith %q", m.log(), m.files())
		}
	}
}

func (m *team) at(name string) string { return filepath.Join(m.dir, name) }

func (m *team) read(name string) string {
	text, _ := os.ReadFile(m.at(name))
	return string(text)
}

func (m *team) do(errs ...error) {
	m.t.Helper()
	for _, err := range errs {
		if err != nil {
			m.t.Fatal(err)
		}
	}
}

func (m *team) write(name, text string) {
	m.do(os.MkdirAll(filepath.Dir(m.at(name)), 0o777), os.WriteFile(m.at(name), []byte(text), 0o666))
}

func (m *team) edit(name, find, with string) {
	m.t.Helper()
	if !strings.Contains(m.read(name), find) {
		m.t.Fatalf("%s lacks %q:\n%s", name, find, m.read(name))
	}
	m.write(name, strings.Replace(m.read(name), find, with, 1))
}

func (m *team) rename(from, to string) {
	m.do(os.MkdirAll(filepath.Dir(m.at(to)), 0o777), os.Rename(m.at(from), m.at(to)))
}

func (m *team) files() (names []string) {
	_ = fs.WalkDir(os.DirFS(m.dir), ".", func(name string, item fs.DirEntry, err error) error {
		if err == nil && !item.IsDir() && !strings.HasPrefix(name, ".") {
			names = append(names, name)
		}
		return nil
	})
	slices.Sort(names)
	return names
}

func (m *team) wantFiles(want ...string) {
	m.t.Helper()
	m.same(strings.Join(m.files(), "|"), strings.Join(want, "|"))
}

// takeConflict returns the text of the one conflict file, and removes it.
func (m *team) takeConflict() string {
	m.t.Helper()
	names := slices.DeleteFunc(m.files(), func(name string) bool { return !strings.Contains(name, ".conflict-") })
	if len(names) != 1 {
		m.t.Fatalf("the conflict files are %q, after\n%s", names, m.log())
	}
	defer os.Remove(m.at(names[0]))
	return m.read(names[0])
}
