package web

import (
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/labstack/echo/v4"

	"stet/domain/workspace"
)

func TestSetUpLinkMakesTheAdminOnce(t *testing.T) {
	s := newEmptySite(t)
	link := strings.TrimPrefix(must(s.SetUpLink(t.Context())), s.URL)
	fields := []string{"workspace", "平台组", "name", "Ana", "email", "Ana@Example.org", "password", password}
	browser := s.Stranger()

	browser.Form("/setup/guess", fields...).WantStatus(http.StatusNotFound)
	browser.Form(link, "workspace", "W", "name", "Ana", "email", "ana@example.org", "password", "short").WantText("8 to 1024 characters")
	guide := browser.Form(link, fields...).WantStatus(http.StatusSeeOther).Header.Get("Location")
	browser.Get(guide).WantText("Welcome to Stet", "平台组", "ana@example.org · Admin", "替换为")

	s.Stranger().Get(link).WantStatus(http.StatusForbidden)
	s.Stranger().Form(link, "workspace", "W", "name", "Eve", "email", "eve@example.org", "password", password).WantStatus(http.StatusForbidden)
	want(t, "link", must(s.SetUpLink(t.Context())), "")
}

func TestSetUpLinkIsVoidOnceAMemberIsAdded(t *testing.T) {
	s := newEmptySite(t)
	link := strings.TrimPrefix(must(s.SetUpLink(t.Context())), s.URL)
	s.Member("Mei", workspace.Editor)
	s.Stranger().Get(link).WantStatus(http.StatusForbidden)
}

func TestSignInReturnsToThePageAndNeverLeavesTheSite(t *testing.T) {
	s := newSite(t)
	page := "/d/" + s.Page("Hello")
	browser := s.Stranger()
	login := browser.Get(page).WantStatus(http.StatusSeeOther).Header.Get("Location")
	browser.Form(login, "email", emailOf("Ana"), "password", "wrong one").WantStatus(http.StatusUnauthorized).WantText("password is wrong")
	browser.Form(login, "email", emailOf("Nobody"), "password", password).WantStatus(http.StatusUnauthorized).WantText("password is wrong")
	want(t, "next", browser.Form(login, "email", " ANA@example.org", "password", password).Header.Get("Location"), page)
	browser.Get(page).WantText("Hello")

	for _, next := range []string{"//example.org", "https://example.org", `/\example.org`, "/\t/example.org"} {
		got := browser.Form("/login?next="+url.QueryEscape(next), "email", emailOf("Ana"), "password", password).Header.Get("Location")
		want(t, next, got, "/")
	}
}

func TestSignOutRevokesEveryCopyOfTheCookie(t *testing.T) {
	s := newSite(t)
	browser := s.Browser("Ana")
	thief := s.copyOf(browser)
	s.Restart()
	thief.Get("/reviews").WantStatus(http.StatusOK)
	browser.Form("/logout")
	thief.Get("/reviews").WantStatus(http.StatusSeeOther)
}

func TestAnotherSiteCannotWrite(t *testing.T) {
	s := newSite(t)
	page := s.Page("Hello")
	for name, value := range map[string]string{"Sec-Fetch-Site": "cross-site", "Origin": "https://example.org"} {
		browser := s.Browser("Ana")
		browser.header.Set(name, value)
		browser.Form("/d/"+page+"/title", "title", "Taken").WantStatus(http.StatusForbidden)
	}
	want(t, "title", s.Ana.Op("query", page, nil).OK().Title, "Notes")
}

func TestEveryRouteIsGuarded(t *testing.T) {
	s := newSite(t)
	open := map[string]bool{"/healthz": true, "/static/:version/*": true, "/setup/:key": true, "/login": true, "/logout": true, "/diagram": true,
		"/login/oidc": true, "/login/oidc/callback": true, "/join/:key": true, "/reset/:key": true,
		"/s/:key": true, "/s/:key/:id": true, "/s/:key/:id/files/:file/:name": true}
	browser := s.Browser("Ana")
	for _, route := range s.Handler.(*echo.Echo).Routes() {
		r := s.Stranger().Do(route.Method, route.Path, "", nil)
		if policy := r.Header.Get("Content-Security-Policy"); !strings.Contains(policy, "default-src 'none'") {
			t.Errorf("%s has the policy %q", route.Path, policy)
		}
		switch {
		case open[route.Path], route.Path == "/api/v1/openapi.json":
		case strings.HasPrefix(route.Path, "/api/"), route.Path == "/mcp":
			r.WantError("unauthorized", "token")
			browser.Do(route.Method, route.Path, "", nil).WantError("unauthorized", "token")
		case !strings.HasPrefix(r.Header.Get("Location"), "/login"):
			t.Errorf("%s %s answers a stranger with %d", route.Method, route.Path, r.Code)
		}
	}
}
