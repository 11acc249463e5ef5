package web

import (
	"bytes"
	"io/fs"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/labstack/echo/v4"
	"github.com/oauth2-proxy/mockoidc"

	"stet/domain/llm/llmtest"
	"stet/domain/store"
	"stet/domain/store/storetest"
	"stet/domain/workspace"
)

// It takes over the log, so it runs alone.
func TestSecretsAreNeitherLoggedNorStoredAsTheyAre(t *testing.T) {
	storetest.OnlySQLite(t)
	var logged bytes.Buffer
	log.SetOutput(&logged)
	defer log.SetOutput(os.Stderr)
	s, p := withProvider(t, "", func(c *Config) { c.LogRequests = true })
	ana := s.Browser("Ana")
	s.Member("Mei", workspace.Editor)
	invitation, reset := path.Base(ana.Invite(workspace.Editor)), path.Base(ana.Form(s.seatOf("Mei")+"/reset").link())
	token := strings.TrimPrefix(s.Ana.header.Get("Authorization"), "Bearer ")
	secrets := []string{invitation, reset, token, password, p.ClientSecret, s.handlers.SetUpKey}

	back := p.answer(ana, verified("Ana"), "?invitation="+invitation)
	for range 2 { // the client tries both ways of sending its secret
		p.QueueError(&mockoidc.ServerError{Code: http.StatusUnauthorized, Error: "invalid_client", Description: "wrong secret " + p.ClientSecret})
	}
	ana.Get(back).WantText("Acme ID failed")
	s.Stranger().Form("/login", "email", password, "password", password)

	// Every route that has a key in its path is given each secret: once as it works, and once as it fails.
	for _, broken := range []bool{false, true} {
		if broken {
			for _, table := range []string{"invitations", "password_resets", "tokens", "members"} {
				s.exec(`ALTER TABLE ` + table + ` RENAME TO former_` + table)
			}
		}
		for _, route := range s.Handler.(*echo.Echo).Routes() {
			for _, secret := range secrets[:3] {
				if strings.Contains(route.Path, ":key") || route.Path == "/login" || route.Path == "/api/v1/documents" {
					s.Ana.Do(route.Method, strings.Replace(route.Path, ":key", secret, 1)+"?next=/join/"+secret, "", nil)
				}
			}
		}
	}
	s.shut()
	log.SetOutput(os.Stderr)
	want(t, "requests and failures were logged", []bool{strings.Contains(logged.String(), "status=200"), strings.Contains(logged.String(), "/join/:key"), strings.Contains(logged.String(), "invalid_client")}, []bool{true, true, true})
	stored := must(os.ReadFile(filepath.Join(s.place.Dir, "stet.db")))
	for _, secret := range secrets {
		want(t, "in the log, or in the database: "+secret, []bool{strings.Contains(logged.String(), secret), bytes.Contains(stored, []byte(secret))}, []bool{false, false})
	}
	s.place.Dir = t.TempDir()
	s.open()
}

func TestTheDataFolderIsPrivate(t *testing.T) {
	storetest.OnlySQLite(t)
	t.Parallel()
	s := newSite(t)
	s.Ana.Upload(s.Page("Hello"), "a.txt", strings.NewReader("A file")).FileURL()
	must(store.Secret(s.place.Dir))
	var names []string
	err := filepath.WalkDir(s.place.Dir, func(path string, entry fs.DirEntry, err error) error {
		if names = append(names, entry.Name()); path != s.place.Dir && must(entry.Info()).Mode()&0o077 != 0 {
			t.Errorf("others may use %s", path)
		}
		return err
	})
	want(t, "the walk", []any{err, strings.Contains(strings.Join(names, " "), "stet.db-wal")}, []any{nil, true})
}

func TestTheServerFetchesNothingThatAPageOrAModelNames(t *testing.T) {
	var fetched atomic.Int32
	named := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { fetched.Add(1) }))
	defer named.Close()
	s, model := newSiteWithModel(t)
	page, ana := s.Page("![a]("+named.URL+"/a.png) [b]("+named.URL+"/b)\n\n![["+named.URL+"/c]]\n\n"+named.URL), s.Browser("Ana")
	s.Ana.Op("import_document", "", P{"title": "Web", "format": "html", "content": `<img src="` + named.URL + `/d.png"><iframe src="` + named.URL + `"></iframe>`}).OK()
	s.Ana.Accept(s.Agent.Op("create_block", page, P{"content": "![e](" + named.URL + "/e.png)"}).OK().ShadowID).OK()
	for _, format := range []string{"markdown", "html", "snapshot"} {
		s.Ana.Op("export_document", page, P{"output_format": format}).WantText(named.URL)
	}
	ana.Get("/d/" + page).WantText(named.URL)
	ana.Get("/d/" + page + "/export")
	ana.Get("/embed?target=" + named.URL)
	image := "![f](" + named.URL + "/f.png) " + named.URL
	model.Script(llmtest.Use("create_block", P{"content": image}), llmtest.Say("See "+image))
	wantIn(t, s.Ask(s.Ana, page, "hmm, "+named.URL, nil).said(), "See")
	ana.Get("/chat?thread=thread").WantText("See").WantNoText(`src="` + named.URL)
	want(t, "requests", fetched.Load(), 0)
}

func TestNamesStayTextAtTheDoorAndInSettings(t *testing.T) {
	t.Parallel()
	const name = `"><u>x`
	s := newSite(t)
	ana := s.Stranger().With("User-Agent", name)
	ana.SignsIn("Ana", password)
	ana.Form("/settings", "name", name)
	ana.Form("/settings/workspace", "name", name)
	link := ana.Invite(workspace.Editor)
	for _, path := range []string{"/settings", "/settings/account", "/settings/members", "/settings/workspace", "/audit", link} {
		ana.Get(path).WantText("&gt;&lt;u&gt;x").WantNoText("<u>")
	}
	s.Stranger().Form(link, "name", name, "email", name).WantText("not an email").WantNoText("<u>")
}
