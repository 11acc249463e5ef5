package web

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"

	"stet/domain/store"
	"stet/domain/store/storetest"
	"stet/domain/workspace"
	"stet/views"
)

const password = "correct horse"

// site is the real router on a real database, behind a real listener.
type site struct {
	t      *testing.T
	place  store.Place
	config Config
	URL    string

	*Site
	db     *store.DB
	server *httptest.Server
	// Ana is an admin, and Agent is hers with every write on.
	Ana, Agent *client
}

func newSite(t *testing.T, configure ...func(*Config)) *site {
	t.Helper()
	s := newEmptySite(t, configure...)
	s.Ana = s.Member("Ana", workspace.Admin)
	s.Agent = s.AgentOf("Ana", "Bot", workspace.AllWrites)
	return s
}

func newEmptySite(t *testing.T, configure ...func(*Config)) *site {
	t.Helper()
	return newSiteAt(t, storetest.Place(t), configure...)
}

func newSiteAt(t *testing.T, place store.Place, configure ...func(*Config)) *site {
	t.Helper()
	s := &site{t: t, place: place, config: Config{Secret: "test"}}
	s.server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { s.ServeHTTP(w, r) }))
	s.URL, s.config.BaseURL = s.server.URL, s.server.URL
	for _, change := range configure {
		change(&s.config)
	}
	s.open()
	t.Cleanup(func() {
		s.wantDeedsNamed()
		s.shut()
		s.server.Close()
	})
	return s
}

// wantDeedsNamed holds, for whatever any test has done, that the audit log has words for it.
func (s *site) wantDeedsNamed() {
	// Some tests leave the database closed or damaged.
	deeds, _ := store.All(context.Background(), s.db, store.Column[string], `SELECT DISTINCT operation FROM audit WHERE outcome = 'done'`)
	for _, deed := range deeds {
		if views.DeedName(context.Background(), deed) == "" {
			s.t.Errorf("the audit log has no name for %s", deed)
		}
	}
}

func (s *site) open() {
	s.db = must(store.Own(s.t.Context(), s.place))
	s.Site = must(New(s.db, s.config))
}

func (s *site) shut() {
	s.Close()
	if err := s.db.Close(); err != nil {
		s.t.Error(err)
	}
}

// Restart keeps nothing but the data folder.
func (s *site) Restart() {
	s.shut()
	s.open()
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func emailOf(name string) string { return strings.ToLower(name) + "@example.org" }

// Member adds a member and returns a client with their personal token.
func (s *site) Member(name string, role workspace.Role) *client {
	must(s.handlers.Workspace.AddMember(s.t.Context(), workspace.Joiner{Email: emailOf(name), Name: name, Password: password, Role: role}))
	return s.AgentOf(name, "")
}

func (s *site) AgentOf(member, agent string, allowed ...string) *client {
	c := s.Stranger()
	owner := must(s.handlers.Workspace.MemberByEmail(s.t.Context(), emailOf(member)))
	token := must(s.handlers.Workspace.AddToken(s.t.Context(), owner, workspace.Grant{Name: agent, ForAgent: agent != "", Allowed: allowed}))
	c.header.Set("Authorization", "Bearer "+token)
	return c
}

// Stranger is a browser that is not signed in. It follows no redirect.
func (s *site) Stranger() *client {
	return &client{site: s, header: http.Header{}, http: &http.Client{
		Jar: must(cookiejar.New(nil)), CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}
}

func (s *site) Browser(member string) *client {
	s.t.Helper()
	c := s.Stranger()
	c.Form("/login", "email", emailOf(member), "password", password).WantStatus(http.StatusSeeOther)
	return c
}

// Page makes a page as Ana and returns its id.
func (s *site) Page(markdown string) string {
	s.t.Helper()
	return s.Ana.Op("create", "", P{"title": "Notes", "content": markdown}).OK().DocumentID
}

func (s *site) Markdown(page string) string {
	s.t.Helper()
	return strings.TrimSuffix(s.Ana.Op("export_document", page, nil).OK().Content, "\n")
}

func (s *site) WantPage(page, markdown string) {
	s.t.Helper()
	if got := s.Markdown(page); got != markdown {
		s.t.Errorf("the page is\n%s\n\nwant\n%s", got, markdown)
	}
}

// BlockID finds the block with that own text.
func (s *site) BlockID(page, text string) string {
	s.t.Helper()
	for _, b := range s.Ana.Op("query", page, nil).OK().Blocks {
		if b.Text == text {
			return b.ID
		}
	}
	s.t.Fatalf("the page has no block %q", text)
	return ""
}

// P is a JSON object.
type P = map[string]any

type client struct {
	site   *site
	header http.Header
	http   *http.Client
}

// Caller is who the client's token stands for.
func (c *client) Caller() workspace.Caller {
	return must(c.site.handlers.Workspace.ByToken(c.site.t.Context(), strings.TrimPrefix(c.header.Get("Authorization"), "Bearer "), ""))
}

func (c *client) Do(method, path, contentType string, body io.Reader) *reply {
	request := must(http.NewRequestWithContext(c.site.t.Context(), method, c.site.URL+path, body))
	request.Header = c.header.Clone()
	request.Header.Set("Content-Type", contentType)
	response, err := c.http.Do(request)
	if err != nil {
		panic(err)
	}
	defer response.Body.Close()
	r := &reply{t: c.site.t, Code: response.StatusCode, Header: response.Header, Body: string(must(io.ReadAll(response.Body)))}
	if strings.HasPrefix(response.Header.Get("Content-Type"), "application/json") && method != http.MethodHead && !strings.HasPrefix(r.Body, "[") {
		if err := json.Unmarshal([]byte(r.Body), &r.result); err != nil {
			c.site.t.Errorf("%s: %v in %s", path, err, r.Body)
		}
	}
	return r
}

func (c *client) Get(path string) *reply { return c.Do(http.MethodGet, path, "", nil) }

func (c *client) Post(path string, body any) *reply {
	return c.Do(http.MethodPost, path, "application/json", bytes.NewReader(must(json.Marshal(body))))
}

// Form posts names and values in turn.
func (c *client) Form(path string, fields ...string) *reply {
	form := url.Values{}
	for ; len(fields) > 0; fields = fields[2:] {
		form.Add(fields[0], fields[1])
	}
	return c.Do(http.MethodPost, path, "application/x-www-form-urlencoded", strings.NewReader(form.Encode()))
}

func (c *client) Op(operation, page string, config P) *reply {
	request := P{"operation": operation, "config": config}
	if page != "" {
		request["document_id"] = page
	}
	return c.Post("/api/v1/ops", request)
}

// Accept decides on some changes, or on all if none is named.
func (c *client) Accept(shadow string, changes ...string) *reply {
	return c.Post("/api/v1/shadows/"+shadow+"/accept", P{"change_ids": changes})
}

func (c *client) Reject(shadow string, changes ...string) *reply {
	return c.Post("/api/v1/shadows/"+shadow+"/reject", P{"change_ids": changes})
}

func (c *client) Shadow(id string) *reply { return c.Get("/api/v1/shadows/" + id) }

func (c *client) Undo(run string) *reply { return c.Post("/api/v1/runs/"+run+"/undo", P{}) }
