package web

import (
	"context"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"testing"

	"github.com/coder/websocket"

	"stet/domain/workspace"
)

// at is a browser that knows the site under another address.
func (s *site) at(address string, transport http.RoundTripper) *client {
	front := *s
	front.URL = address
	c := front.Stranger()
	c.http.Transport = transport
	c.header.Set("Origin", address)
	return c
}

// named is a browser to which a host name leads to the site's own listener.
func (s *site) named(host string) *client {
	return s.at("http://"+host, &http.Transport{DisableKeepAlives: true, DialContext: func(ctx context.Context, network, _ string) (net.Conn, error) {
		return new(net.Dialer).DialContext(ctx, network, s.server.Listener.Addr().String())
	}})
}

func (c *client) handshake(page string) int {
	conn, response, err := websocket.Dial(c.site.t.Context(), c.site.URL+"/d/"+page+"/socket?client=a&version=1", //nolint:bodyclose // the socket owns it
		&websocket.DialOptions{HTTPClient: c.http, HTTPHeader: c.header})
	if err == nil {
		_ = conn.CloseNow()
	}
	return response.StatusCode
}

func TestSignInWorksOnPlainHTTPAndBehindATLSProxy(t *testing.T) {
	t.Parallel()
	var inner *url.URL
	// Like nginx by default, it calls the server by its inner address.
	proxy := httptest.NewTLSServer(&httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) { r.SetURL(inner); r.SetXForwarded() }})
	defer proxy.Close()
	plain, behind := newSite(t), newSite(t, func(c *Config) { c.BaseURL = proxy.URL })
	inner = must(url.Parse(behind.URL))

	for s, browser := range map[*site]*client{plain: plain.named("wiki.test"), behind: behind.at(proxy.URL, proxy.Client().Transport)} {
		page := s.Page("Hello")
		browser.header.Set("X-Forwarded-Proto", "https")
		browser.header.Set("X-Forwarded-Host", "elsewhere.test")
		login := browser.Get("/d/" + page).Header.Get("Location")
		want(t, "the way to the door", login, "/login?next=%2Fd%2F"+page)
		entered := browser.Form(login, "email", emailOf("Ana"), "password", password)
		want(t, "the way back", entered.Header.Get("Location"), "/d/"+page)
		for _, line := range append(entered.Header.Values("Set-Cookie"), browser.Follow(entered).WantText("Hello").Header.Values("Set-Cookie")...) {
			cookie := must(http.ParseSetCookie(line))
			want(t, cookie.Name, []any{cookie.Secure, strings.HasPrefix(cookie.Name, "__Host-"), cookie.HttpOnly, cookie.SameSite},
				[]any{s == behind, s == behind, true, http.SameSiteLaxMode})
		}
		browser.Get("/d/" + page).WantText("Hello")
		want(t, "a handshake with the browser's origin", browser.handshake(page), http.StatusSwitchingProtocols)
		browser.Socket(page, "b", 1).Edit(1, 1, typing(6, "!"))
		s.WantPage(page, "Hello!")
		browser.Form("/settings/invitations", "role", "viewer").WantText(s.config.BaseURL + "/join/").WantNoText("elsewhere.test")
	}
}

func TestASocketChecksItsOriginAndHost(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	page, ana := s.Page("Hello"), s.Browser("Ana")
	want(t, "from another site", ana.With("Origin", "https://other.test").handshake(page), http.StatusForbidden)

	rebound := s.named("rebound.test")
	rebound.http.Jar.SetCookies(must(url.Parse(rebound.site.URL)), ana.http.Jar.Cookies(must(url.Parse(s.URL))))
	want(t, "under a name that is not the session's", rebound.handshake(page), http.StatusForbidden)
	s.named("rebound.test").dial(page, "client=a&version=1").WantClose(4401)
}

func TestAStrangersGuessesDoNotLockAMemberOut(t *testing.T) {
	t.Parallel()
	s := newSite(t, func(c *Config) { c.TrustedProxies = []string{"127.0.0.1"} })
	from := func(c *client, address string) *client { return c.With("X-Forwarded-For", address) }
	known := s.Browser("Ana")
	known.Form("/logout")
	for range 10 {
		from(s.Stranger(), "2001:db8::1").SignsIn("Ana", "a guess").WantStatus(http.StatusUnauthorized)
	}
	for _, address := range []string{"2001:db8::1", "2001:db8::2", "192.0.2.7, 2001:db8::1"} {
		from(s.Stranger(), address).SignsIn("ANA", password).WantStatus(http.StatusTooManyRequests).WantText("too many wrong passwords")
	}
	from(known, "2001:db8::1").SignsIn("Ana", password).WantStatus(http.StatusSeeOther)
	from(s.Stranger(), "192.0.2.7").SignsIn("Ana", password).WantStatus(http.StatusSeeOther)
	known.Get("/settings/account").WantText("from 192.0.2.7")
}

func TestRequestsAreLimitedByMemberOrByAnAddressThatCannotBeForged(t *testing.T) {
	t.Parallel()
	s := newSite(t, func(c *Config) { c.RequestRate = 30 })
	mei, browser := s.Member("Mei", workspace.Editor), s.Browser("Ana")
	forger := s.Stranger().With("X-Forwarded-For", "192.0.2.1").With("X-Real-Ip", "192.0.2.1")
	forger.Get("/api/v1/documents").WantError("unauthorized", "token")
	forger.Get("/nothing").WantStatus(http.StatusNotFound)
	forger.With("X-Forwarded-For", "192.0.2.2").Get("/login").WantStatus(http.StatusTooManyRequests)
	forger.Get("/api/v1/documents").WantError("rate_limited", "3 requests a minute")
	forger.Get("/healthz").WantStatus(http.StatusOK)

	r, served := s.Agent.Get("/api/v1/documents"), 0
	for ; r.Code == http.StatusOK && served < 100; served++ {
		r = s.Agent.Get("/api/v1/documents")
	}
	r.WantError("rate_limited", "30 requests a minute")
	want(t, "served, and told when to come back", []bool{served >= 30, r.Header.Get("Retry-After") != ""}, []bool{true, true})
	mei.Get("/api/v1/documents").OK()
	browser.Get("/healthz").WantStatus(http.StatusOK)

	_, err := New(s.db, Config{BaseURL: s.URL, TrustedProxies: []string{"nginx"}})
	want(t, "a proxy that is no address", err != nil && strings.Contains(err.Error(), "--trusted-proxy"), true)
}
