package web

import (
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/labstack/echo/v4"

	"stet/domain/store"
	"stet/domain/workspace"
	"stet/handlers"
)

const (
	// keeper is the one member who sees the restricted pages. All that is on them holds the canary.
	keeper, canary = "Kim", "canary"
	noID           = "AAAAAAAAAAAA"
)

// props make what an address names. The key is a placeholder with what stands before or after it; the longest that fits counts.
var props = map[string]prop{
	"/d/:id":                      onPage((*scene).page),
	"/tabs/:id":                   onPage((*scene).page),
	"/documents/:id":              onPage((*scene).page),
	"/pages/:page":                onPage((*scene).page),
	"/shares/:id":                 onPage((*scene).page),
	"/:key/:id":                   onPage((*scene).page),
	"/trash/:id":                  onPage((*scene).trashed),
	"/files/:id":                  onPage((*scene).file),
	"/files/:file":                onPage((*scene).file),
	"/reviews/:id":                onPage(func(s *scene) string { return s.staged().ShadowID }),
	"/shadows/:id":                onPage(func(s *scene) string { return s.staged().ShadowID }),
	"/changes/:change":            onPage(func(s *scene) string { return s.staged().Changes[0].ID }),
	"/runs/:id":                   onPage(func(s *scene) string { return s.staged().RunID }),
	"/runs/:id/stop":              owned(onPage((*scene).ownRun)),
	"/runs/:id/retry":             owned(onPage((*scene).ownRun)),
	"/runs/:id/stream":            owned(onPage((*scene).ownRun)),
	"/comments/:comment":          owned(onPage((*scene).comment)),
	"/reviews/:id/withdraw":       owned(onPage((*scene).suggestion)),
	"/interrupts/:id":             owned(onPage((*scene).interrupt)),
	"/s/:key":                     onPage(func(s *scene) string { return s.insert("shares", s.page(), "ID", 1, s.memberID(keeper), 1) }),
	"/orphans/:id":                {make: (*scene).orphan},
	"/groups/:id":                 {make: func(s *scene) string { return s.insert("member_groups", "ID", s.home, store.NewID()) }},
	"/members/:member":            {make: (*scene).bystander},
	"/members/:member/reactivate": {make: (*scene).deactivated},
	"/invitations/:invitation":    {make: (*scene).invitation},
	"/tokens/:id":                 owned(prop{make: (*scene).token}),
	"/sessions/:session":          owned(prop{make: (*scene).session}),
	"/imports/:id":                owned(prop{make: (*scene).imported}),
	"/w/:workspace":               {make: func(s *scene) string { return s.home }},
	"/:version":                   fixed("1"),
	"/:name":                      fixed("a.txt"),
	"/*":                          fixed("app.css"),
	"/:key":                       fixed("key"),
}

type prop struct {
	make func(*scene) string
	// ofPage says that a restriction hides it, and own that it is of one member alone.
	ofPage, own, fixed bool
}

func onPage(build func(*scene) string) prop { return prop{make: build, ofPage: true} }

func owned(s prop) prop { s.own = true; return s }

func fixed(value string) prop {
	return prop{make: func(*scene) string { return value }, fixed: true}
}

type world struct {
	*site
	kim, kimsAgent *client
	home           string // the workspace's id
	callers        map[string]workspace.Caller
	tokens         map[string]*client
}

func newWorld(t *testing.T) *world {
	w := &world{site: newSite(t, func(c *Config) { c.RequestRate = 1_000_000 }), callers: map[string]workspace.Caller{}, tokens: map[string]*client{}}
	w.kim, w.kimsAgent, w.home = w.Member(keeper, workspace.Editor), w.AgentOf(keeper, "Bot", workspace.AllWrites), w.CallerOf("Ana").Workspace.ID
	// One of the routes gives the admin further workspaces.
	w.caller("Ana")
	w.Ana, w.Agent = w.Ana.With(handlers.WorkspaceHeader, w.home), w.Agent.With(handlers.WorkspaceHeader, w.home)
	return w
}

func (w *world) caller(member string) workspace.Caller {
	if w.tokens[member] == nil {
		w.callers[member], w.tokens[member] = w.CallerOf(member), w.AgentOf(member, "").With(handlers.WorkspaceHeader, w.home)
	}
	return w.callers[member]
}

func (w *world) memberID(member string) string { return w.caller(member).Member.ID }

// scene is a page with all that can hang on it, each made when it is first asked for.
type scene struct {
	*world
	owner, tokenID string // of the agent that acts for the owner, if one does
	parent, word   string
	unknown        bool // every id is one that nothing has
	made           map[string]string
	shadow         result
}

func (w *world) scene(owner string) *scene {
	return &scene{world: w, owner: owner, word: "Plain", made: map[string]string{}}
}

// sceneFor returns a scene that a route may change, or that holds its caller's own things, if it needs one.
func (w *world) sceneFor(a actor, route *echo.Route, shared *scene) *scene {
	own := false
	eachPlaceholder(route.Path, func(_ int, key string) { own = own || props[key].own })
	if own || route.Method == post && strings.Contains(route.Path, ":") {
		s := w.scene(a.member)
		if a.isAgent {
			secret := strings.TrimPrefix(a.token.header.Get("Authorization"), "Bearer ")
			s.tokenID = must(w.handlers.Workspace.ByToken(w.t.Context(), secret, w.home)).Agent.TokenID
		}
		return s
	}
	return shared
}

// secretScene is under a restricted page. All of it is made at once, so that every list has the chance to tell of it.
func (w *world) secretScene(linked string) *scene {
	s := w.scene(keeper)
	s.parent, s.word = w.kim.Under("", "Canary vault", ""), "Canary"
	w.kim.Restrict(s.parent, keeper)
	for key, prop := range props {
		if prop.ofPage {
			s.value(key)
		}
	}
	w.kim.Op("create_block", s.page(), P{"content": "Canary [link](/d/" + linked + ")"}).OK()
	w.kim.Op("update_block", s.page(), P{"match_text": "Canary text", "tags": []string{"plain", "canary"}}).OK()
	s.write(`UPDATE pages SET is_template = 1 WHERE id = ?`, s.page())
	s.write(`INSERT INTO favourites SELECT id, ?, 1 FROM members`, s.page())
	s.write(`INSERT INTO visits SELECT id, ?, 1 FROM members`, s.page())
	return s
}

func eachPlaceholder(path string, visit func(segment int, key string)) {
	segments := strings.Split(path, "/")
	for i, segment := range segments {
		if segment != "*" && !strings.HasPrefix(segment, ":") {
			continue
		}
		key := ""
		for _, span := range [][2]int{{i, i + 1}, {i - 1, i + 1}, {i - 1, min(i+2, len(segments))}} {
			if fits := "/" + strings.Join(segments[span[0]:span[1]], "/"); props[fits].make != nil {
				key = fits
			}
		}
		visit(i, key)
	}
}

func (s *scene) value(key string) string {
	if prop := props[key]; prop.fixed {
		return prop.make(s)
	} else if s.unknown || s.parent != "" && !prop.ofPage {
		return noID
	}
	return s.once(key, func() string { return props[key].make(s) })
}

// address fills in a route. Its query names the page in every way that any route takes, and holds what forms commonly need.
func (s *scene) address(path string) (_ string, fields url.Values, ids []string) {
	page, segments := s.value("/d/:id"), strings.Split(path, "/")
	eachPlaceholder(path, func(i int, key string) {
		if key == "" {
			s.t.Fatalf("nothing stands for %s in %s; add it to props in roles_scene_test.go", segments[i], path)
		}
		if segments[i] = s.value(key); !props[key].fixed {
			ids = append(ids, segments[i])
		}
	})
	fields = url.Values{
		"q": {"canar"}, "name": {store.NewID()}, "version": {"1"}, "role": {"viewer"}, "thread": {"thread"}, "text": {"hello"}, "target": {"/d/" + page},
		"choice": {"keep"}, "from_version": {"1"}, "approved": {"true"}, "body": {"hello"}, "tag": {"plain"},
	}
	for _, name := range []string{"page", "parent", "parent_id", "document", "document_id", "open", "shown", "under", "added", "template", "id"} {
		fields.Set(name, page)
	}
	return strings.Join(segments, "/"), fields, append(ids, page)
}

func (s *scene) once(name string, build func() string) string {
	if s.made[name] == "" {
		s.made[name] = build()
	}
	return s.made[name]
}

func (s *scene) newPage() string {
	return s.kim.Under(s.parent, s.word+" title", s.word+" text")
}

func (s *scene) page() string { return s.once("page", s.newPage) }

func (s *scene) trashed() string {
	return s.kim.Op("delete_document", s.newPage(), nil).OK().DocumentID
}

func (s *scene) file() string {
	return s.once("file", func() string {
		return s.kim.Upload(s.page(), s.word+".txt", strings.NewReader(s.word+" file")).WantStatus(http.StatusCreated).result.ID
	})
}

func (s *scene) staged() result {
	if s.shadow.ShadowID == "" {
		s.shadow = s.kimsAgent.Op("create_block", s.page(), P{"content": s.word + " proposal"}).OK()
	}
	return s.shadow
}

func (s *scene) ask(request string) answer {
	s.caller(s.owner)
	return s.Ask(s.tokens[s.owner], s.page(), request, nil)
}

func (s *scene) ownRun() string {
	return s.once("run", func() string { return s.ask("polish the " + s.word + " page").runID })
}

func (s *scene) interrupt() string {
	run := s.ownRun() + "-" + s.home
	s.insert("run_pauses", run, s.staged().ShadowID, `{"shadow_id":"`+s.staged().ShadowID+`","operation":"wait_for_review"}`, "")
	return s.staged().ShadowID
}

func (s *scene) comment() string {
	s.caller(s.owner)
	return s.tokens[s.owner].Op("add_comment", s.page(), P{"body": s.word + " remark for @Ana, @Ben and @Vic"}).OK().ID
}

func (s *scene) suggestion() string {
	staged := s.kimsAgent.Op("create_block", s.page(), P{"content": s.word + " suggestion"}).OK()
	s.write(`UPDATE runs SET agent = '', member_id = ? WHERE id = ?`, s.memberID(s.owner), staged.RunID)
	return staged.ShadowID
}

func (s *scene) orphan() string {
	page := s.newPage()
	s.insert("guards", page, page)
	return page
}

func (s *scene) bystander() string {
	id := store.NewID()
	s.write(`INSERT INTO members (id, email, name, password_hash, created_at) VALUES (?, ?, 'Bystander', '', 1)`, id, emailOf(id))
	s.insert("memberships", id, s.home, "viewer", 1)
	return id
}

func (s *scene) deactivated() string {
	id := s.bystander()
	want(s.t, "deactivating", s.handlers.Workspace.Deactivate(s.t.Context(), s.caller("Ana"), id), nil)
	return id
}

func (s *scene) invitation() string {
	key := must(s.handlers.Workspace.Invite(s.t.Context(), s.caller("Ana"), "", workspace.Viewer, 1))
	return must(s.handlers.Workspace.Invitation(s.t.Context(), key)).ID
}

func (s *scene) token() string {
	return s.insert("tokens", "ID", store.NewID(), s.memberID(s.owner), "Spare", 1, "[]", 1, 0, 0)
}

func (s *scene) imported() string {
	return s.insert("imports", "ID", s.home, s.memberID(s.owner), "", s.tokenID, "a.md", "a", "", "[]", "done", "", "", 0, 1)
}

func (s *scene) session() string {
	return must(s.handlers.Workspace.Sessions(s.t.Context(), s.caller(s.owner)))[0].ID
}

// insert stores a row, with a new id in place of "ID", and returns that id.
func (s *scene) insert(table string, values ...any) string {
	id := store.NewID()
	for i, value := range values {
		if value == "ID" {
			values[i] = id
		}
	}
	s.write(`INSERT INTO `+table+` VALUES (?`+strings.Repeat(", ?", len(values)-1)+`)`, values...)
	return id
}

func (s *scene) write(statement string, args ...any) {
	want(s.t, statement, s.db.Write(s.t.Context(), func(tx *store.Tx) error { return tx.Exec(statement, args...) }), nil)
}
