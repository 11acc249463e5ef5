package web

import (
	"net/http"
	"regexp"
	"testing"

	"stet/domain/store"
	"stet/domain/workspace"
)

// newToken makes a token in Settings, and returns a client that has it, and its address there.
func (c *client) newToken(fields ...string) (holder *client, secret, address string) {
	shown := c.Form("/settings/tokens", fields...).WantStatus(http.StatusOK).Body
	holder, secret = c.site.Stranger(), regexp.MustCompile(`stet_\w+`).FindString(shown)
	holder.header.Set("Authorization", "Bearer "+secret)
	return holder, secret, regexp.MustCompile(`/settings/tokens/\w+`).FindString(shown)
}

func (s *site) exec(statement string) {
	s.t.Helper()
	if err := s.db.Write(s.t.Context(), func(tx *store.Tx) error { return tx.Exec(statement) }); err != nil {
		s.t.Fatal(err)
	}
}

func TestATokenIsShownOnceSwitchedAndRevoked(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.Member("Mei", workspace.Editor)
	page, mei, ana := s.Page("Ship Friday."), s.Browser("Mei"), s.Browser("Ana")
	agent, secret, address := mei.newToken("name", "<i>Renamer", "days", "30")
	rename := func() *reply { return agent.Op("replace_text", page, P{"find": "Friday", "replace": "Monday"}) }
	mei.Get("/settings/tokens").WantText("&lt;i&gt;Renamer", "Never used", "Expires on", s.URL+"/mcp").WantNoText(secret, "Last used")
	ana.Get("/settings/tokens").WantNoText("Renamer")

	rename().WantError("operation_disabled", "replace_text")
	ana.Form(address+"/switches", "allow", "replace_text").WantStatus(http.StatusNotFound)
	ana.Form(address + "/revoke").WantStatus(http.StatusNotFound)
	mei.Form(address+"/switches", "allow", "query").WantStatus(http.StatusBadRequest)
	mei.Form(address+"/switches", "allow", "replace_text").WantText("1 of ")
	staged := rename().OK()
	mei.Get("/settings/tokens").WantText("Last used just now", `value="replace_text" checked`)
	mei.Form(address + "/switches").WantText("0 of ")
	rename().WantError("operation_disabled", "replace_text")

	mei.Form(address + "/revoke").WantStatus(http.StatusOK).WantNoText("Renamer")
	agent.Op("query", page, nil).WantError("unauthorized", "revoked")
	want(t, "what it staged", s.Ana.Accept(staged.ShadowID).OK().Status, "merged")
}

func TestATokenExpires(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	browser := s.Browser("Ana")
	for _, fields := range [][]string{{"name", " "}, {"name", "x", "days", "-1"}, {"name", "x", "days", "soon"}, {"name", "x", "days", "99999999999"}} {
		browser.Form("/settings/tokens", fields...).WantStatus(http.StatusBadRequest)
	}
	person, _, _ := browser.newToken("name", "Laptop", "kind", "personal", "days", "7")
	want(t, "review", person.Op("create", "", P{"title": "Mine"}).OK().RequiresReview, false)
	s.exec(`UPDATE tokens SET expires_at = expires_at - 7 * 24 * 3600 * 1000 WHERE name = 'Laptop'`)
	person.Get("/api/v1/tools").WantError("unauthorized", "expired")
	browser.Get("/settings/tokens").WantText("Expired")
}

func TestNoTokenCanWidenItself(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	agent, _, address := s.Browser("Ana").newToken("name", "Reader")
	for _, holder := range []*client{agent, s.Ana} {
		holder.Get("/settings/tokens").WantError("unauthorized", "sign in")
		for _, path := range []string{"/settings/tokens", address + "/switches", address + "/revoke", "/settings/assistant/switches"} {
			holder.Form(path, "name", "Wider", "allow", "all").WantError("unauthorized", "sign in")
		}
	}
	agent.Op("create", "", P{"title": "x"}).WantError("operation_disabled", "create")
}

func TestEachMemberSwitchesTheirOwnAssistant(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	mei, page, browser := s.Member("Mei", workspace.Editor), s.Page("Ship Friday."), s.Browser("Ana")
	browser.Get("/settings/tokens").WantText(`value="create" checked`, `value="delete_document">`)
	browser.Form("/settings/assistant/switches", "allow", "create").WantText("1 of ")
	ask := func(c *client) *reply {
		return c.Post("/api/v1/runs", P{
			"threadId": "t", "runId": store.NewID(), "forwardedProps": P{"document_id": page},
			"messages": []P{{"id": "m", "role": "user", "content": `replace "Friday" with "Monday"`}},
		})
	}
	ask(s.Ana).WantText("switched off").WantNoText("review_url")
	ask(mei).WantText("review_url")
}
