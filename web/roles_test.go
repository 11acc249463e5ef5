package web

import (
	"archive/zip"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/labstack/echo/v4"

	"stet/domain/store"
	"stet/domain/workspace"
)

// actor is someone who tries every route, with their session or their token as the route asks.
type actor struct {
	name, member   string
	role           workspace.Role
	session, token *client // either may be nil
	isAgent        bool
	letIn          bool // to the restricted pages
	outside        bool // of the workspace
}

// client returns what the actor shows a route, and whether the route takes it.
func (a actor) client(by proof) (_ *client, proves bool) {
	if a.token != nil && (by == byToken || a.session == nil) {
		return a.token, by != bySession
	}
	return a.session, by != byToken && a.member != ""
}

func (a actor) passes(r rule) bool {
	least := map[rule]workspace.Role{commenters: workspace.Commenter, editors: workspace.Editor, deciders: workspace.Editor, admins: workspace.Admin}[r]
	ranks := []workspace.Role{"", workspace.Viewer, workspace.Commenter, workspace.Editor, workspace.Admin}
	return slices.Index(ranks, a.role) >= slices.Index(ranks, least) && (!a.isAgent || r != people && r != deciders && r != admins)
}

func (w *world) cast() []actor {
	eve, _ := w.outsider()
	person := func(name, member string, role workspace.Role, token *client) actor {
		return actor{name: name, member: member, role: role, token: token, session: w.keptBrowser(member), letIn: member == keeper, outside: token == eve}
	}
	editor := person("an editor", keeper, workspace.Editor, w.kim)
	return []actor{
		{name: "someone signed out", session: w.Stranger()},
		person("an outsider", "Eve", workspace.Admin, eve),
		person("a viewer", "Vic", workspace.Viewer, w.Member("Vic", workspace.Viewer)),
		person("a commenter", "Cam", workspace.Commenter, w.Member("Cam", workspace.Commenter)),
		person("an editor without access", "Ben", workspace.Editor, w.Member("Ben", workspace.Editor)),
		editor,
		person("an admin", "Ana", workspace.Admin, w.Ana),
		{name: "an admin's agent", member: "Ana", role: workspace.Admin, token: w.Agent, isAgent: true},
		{name: "a personal token alone", member: keeper, role: workspace.Editor, token: w.kim, letIn: true},
		{name: "a session alone", member: keeper, role: workspace.Editor, session: editor.session, letIn: true},
	}
}

// A route's rule is in web/routes.go, and the things that its address names are made in roles_scene_test.go.
func TestEveryRouteAgainstEveryRole(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	actors := w.cast()
	open := w.scene(keeper)
	secret, nothing := w.secretScene(open.page()), &scene{world: w, unknown: true}
	w.watchWrites()
	routes := w.Handler.(*echo.Echo).Routes()
	slices.SortFunc(routes, func(a, b *echo.Route) int { return strings.Compare(a.Method+a.Path, b.Method+b.Path) })
	for _, route := range routes {
		ruleName, proofName, _ := strings.Cut(route.Name, " by ")
		r, by := rule(ruleName), proof(proofName)
		if !slices.Contains([]rule{anyone, members, people, commenters, editors, deciders, admins}, r) {
			t.Errorf("%s %s has no rule; give it one in routes.go", route.Method, route.Path)
			continue
		}
		for _, a := range actors {
			c, proves := a.client(by)
			if proves && (a.session == nil || a.token == nil) && !a.isAgent && by != byEither {
				continue // the editor's turn is the same
			}
			fail := func(format string, args ...any) {
				t.Errorf("%s %s (%s), as %s: "+format, append([]any{route.Method, route.Path, route.Name, a.name}, args...)...)
			}
			try := func(in *scene) outcome {
				o := w.try(c, route, in)
				if o.status >= 500 || !a.letIn && strings.Contains(strings.ToLower(o.body), canary) {
					fail("it failed, or told of a restricted page: %s", o)
				}
				return o
			}
			sameAsNothing := func(in *scene, what string) {
				if got, none := try(in), try(nothing); got.status != none.status || got.wrote != none.wrote || got.status >= 400 && got.body != none.body {
					fail("%s gets %s, but an unknown id %s", what, got, none)
				}
			}
			switch {
			case r == anyone:
				if a.member == "" {
					sameAsNothing(secret, "a restricted page")
				}
			case !proves:
				if o := try(open); o.status != http.StatusUnauthorized || o.wrote != "" {
					fail("got %s, want to be asked to sign in", o)
				}
			case a.outside:
				sameAsNothing(open, "another workspace's id")
			case !a.passes(r):
				if o := try(open); o.status != http.StatusForbidden || o.wrote != "" {
					fail("got %s, want it forbidden", o)
				}
			default:
				if o := try(w.sceneFor(a, route, open)); slices.Contains([]int{401, 403, 404}, o.status) {
					fail("got %s, want it served", o)
				}
				if !a.letIn {
					sameAsNothing(secret, "a restricted page")
				} else if route.Method == get && strings.HasPrefix(route.Path, "/d/") && try(secret).status == http.StatusNotFound {
					fail("a restricted page is not found by one who is let in")
				}
			}
		}
	}
	// The canary was there to be found all along.
	for _, path := range []string{"/d/" + secret.page(), "/search?q=canar", "/reviews", "/trash", "/tree", "/templates", "/home", "/surroundings?page=" + open.page()} {
		actors[len(actors)-1].session.Get(path).WantText("Canary")
	}
}

// outcome is a reply, with the ids that were asked for left out, and the tables that were written.
type outcome struct {
	status      int
	body, wrote string
}

func (o outcome) String() string {
	return http.StatusText(o.status) + " [" + o.wrote + "] " + o.body[max(0, len(o.body)-300):]
}

func (w *world) try(c *client, route *echo.Route, in *scene) outcome {
	path, fields, ids := in.address(route.Path)
	w.takeWrites()
	kind, body := "application/x-www-form-urlencoded", ""
	if strings.HasPrefix(path, "/api/") {
		kind, body = "application/json", "{}"
	}
	// As htmx asks: the rest of the screen is the same for every view, and Home gets all of it.
	if route.Path != "/" {
		c = c.With("HX-Request", "true")
	}
	r := c.Do(route.Method, path+"?"+fields.Encode(), kind, strings.NewReader(body))
	r.Body += unzipped(r.Body)
	o := outcome{r.Code, r.Body + r.Header.Get("Location") + r.Header.Get("Content-Disposition"), w.takeWrites()}
	if strings.HasPrefix(r.Header.Get("Location"), "/login") && route.Path != "/logout" {
		o.status = http.StatusUnauthorized
	}
	for _, id := range ids {
		o.body = strings.ReplaceAll(o.body, id, "ID")
	}
	return o
}

// unzipped returns the text of the files in a body, if it is a zip.
func unzipped(body string) (text string) {
	if archive, err := zip.NewReader(strings.NewReader(body), int64(len(body))); err == nil {
		for _, file := range archive.File {
			text += string(must(io.ReadAll(must(file.Open()))))
		}
	}
	return text
}

// keptBrowser is a browser that stays signed in, whatever a route does to its cookie. takeWrites brings its session back.
func (w *world) keptBrowser(member string) *client {
	c := w.Browser(member)
	request := &http.Request{Header: c.header}
	for _, cookie := range c.http.Jar.Cookies(must(url.Parse(w.URL))) {
		request.AddCookie(cookie)
	}
	c.http.Jar = nil
	return c
}

// unwatched are the tables that note who came by, or that are filled in the background.
const unwatched = `'audit', 'tokens', 'sessions', 'anchors', 'visits', 'named_links', 'runs', 'run_events', 'run_pauses'`

func (w *world) watchWrites() {
	all := `SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'`
	if w.db.Shared() {
		all = `SELECT name FROM (SELECT tablename::text AS name FROM pg_tables WHERE schemaname = 'public') t WHERE name <> 'bulletins'`
	}
	tables := must(store.All(w.t.Context(), w.db, store.Column[string], all+` AND name NOT IN (`+unwatched+`)`))
	w.exec(`CREATE TABLE writes (name TEXT)`)
	w.exec(`CREATE TABLE kept_sessions AS SELECT * FROM sessions`)
	w.Trigger("signed_out", "AFTER DELETE ON sessions", `INSERT INTO writes VALUES ('sessions')`)
	for _, table := range tables {
		for _, deed := range []string{"INSERT", "UPDATE", "DELETE"} {
			w.Trigger(deed+table, "AFTER "+deed+" ON "+table, `INSERT INTO writes VALUES ('`+table+`')`)
		}
	}
}

// takeWrites returns the tables that were written since it was last called.
func (w *world) takeWrites() string {
	w.handlers.Assistant.Wait()
	tables := must(store.All(w.t.Context(), w.db, store.Column[string], `SELECT DISTINCT name FROM writes ORDER BY name`))
	if slices.Contains(tables, "sessions") {
		w.exec(`INSERT INTO sessions SELECT * FROM kept_sessions WHERE TRUE ON CONFLICT DO NOTHING`)
	}
	if len(tables) > 0 {
		w.exec(`DELETE FROM writes`)
	}
	return strings.Join(slices.DeleteFunc(tables, func(name string) bool { return name == "sessions" }), " ")
}
