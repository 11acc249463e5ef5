package web

import (
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/golang-jwt/jwt/v5"
	"github.com/oauth2-proxy/mockoidc"

	"stet/domain/sso"
	"stet/domain/workspace"
)

type provider struct {
	*mockoidc.MockOIDC
	t *testing.T
}

// withProvider is a site whose provider is a mock on loopback, and lets in example.org only.
func withProvider(t *testing.T, role workspace.Role, configure ...func(*Config)) (*site, provider) {
	p := provider{must(mockoidc.Run()), t}
	t.Cleanup(func() { _ = p.Shutdown() })
	return newSite(t, append(configure, func(c *Config) {
		c.OIDC = sso.Config{Issuer: p.Issuer(), ClientID: p.ClientID, ClientSecret: p.ClientSecret, Name: "Acme ID", Domains: []string{"Example.org"}, Role: role}
	})...), p
}

func verified(name string) *mockoidc.MockUser {
	return &mockoidc.MockUser{Subject: "id-" + name, Email: emailOf(name), EmailVerified: true, PreferredUsername: name}
}

// answer takes a browser to the provider, with the query changed as given, and returns the path to which it is sent back.
func (p provider) answer(browser *client, user mockoidc.User, query string, changes ...string) string {
	p.t.Helper()
	address := must(url.Parse(browser.Get("/login/oidc" + query).WantStatus(http.StatusSeeOther).Header.Get("Location")))
	asked := address.Query()
	want(p.t, "PKCE", asked.Get("code_challenge_method"), "S256")
	for ; len(changes) > 0; changes = changes[2:] {
		asked.Set(changes[0], changes[1])
	}
	address.RawQuery = asked.Encode()
	p.QueueUser(user)
	response := must(browser.http.Get(address.String())) //nolint:bodyclose // on the next line
	defer response.Body.Close()
	return strings.TrimPrefix(response.Header.Get("Location"), browser.site.URL)
}

func (p provider) signIn(browser *client, user mockoidc.User, query string) *reply {
	p.t.Helper()
	return browser.Follow(browser.Get(p.answer(browser, user, query)))
}

func invitedBy(link string) string { return "?invitation=" + strings.TrimPrefix(link, "/join/") }

func TestSingleSignOnNeedsAnInvitationAndMakesOneMember(t *testing.T) {
	t.Parallel()
	s, p := withProvider(t, "")
	page, ana, mei := s.Page("Hello"), s.Browser("Ana"), s.Stranger()
	mei.Get("/login").WantText("Continue with Acme ID")
	p.signIn(mei, verified("Mei"), "").WantStatus(http.StatusForbidden).WantText("ask an admin for an invitation")

	link := ana.Invite(workspace.Editor)
	want(t, "from another site", mei.With("Sec-Fetch-Site", "cross-site").Get("/login/oidc"+invitedBy(link)).Header.Get("Location"), link)
	p.signIn(mei, &mockoidc.MockUser{Subject: "1", Email: emailOf("Mei")}, invitedBy(link)).WantStatus(http.StatusForbidden).WantText("not verified", "has invited you")
	for _, email := range []string{"mei@example.com", "mei@notexample.org", "mei@example.org.example.com"} {
		p.signIn(mei, &mockoidc.MockUser{Subject: "2", Email: email, EmailVerified: true}, invitedBy(link)).WantText("cannot sign in here")
	}
	p.signIn(mei, verified("Mei"), invitedBy(link)).WantText("Hello", "mei@example.org · Editor")
	want(t, "her typing", mei.Socket(page, "m", 1).Edit(1, 1, typing(1, "!")).Version, 2)
	s.Stranger().Get("/login/oidc" + invitedBy(link)).WantStatus(http.StatusNotFound)

	renamed := verified("Mei")
	renamed.Email = "mei.chen@example.org"
	p.signIn(s.Stranger(), verified("Mei"), "?next=/settings/account").WantText("have no password here")
	p.signIn(s.Stranger(), renamed, "?next=//example.org").WantText("Hello", "mei@example.org")
	ana.Get("/settings/members").WantText("2 members")

	s.Stranger().SignsIn("Mei", "").WantStatus(http.StatusUnauthorized)
	ana.Form(s.seatOf("Mei") + "/reset").WantStatus(http.StatusForbidden).WantText("single sign-on")
	ana.Form(s.seatOf("Mei") + "/deactivate")
	p.signIn(s.Stranger(), verified("Mei"), "").WantStatus(http.StatusForbidden).WantText("deactivated")
}

func TestSingleSignOnLinksOnlyAnEmailThatIsProved(t *testing.T) {
	t.Parallel()
	s, p := withProvider(t, workspace.Viewer)
	ana := s.Stranger()
	p.signIn(ana, &mockoidc.MockUser{Subject: "1", Email: emailOf("Ana")}, "").WantText("not verified")
	p.signIn(ana, verified("Ana"), "").WantText("ana@example.org · Admin")
	wantAudit(ana, "connect_provider")
	p.signIn(s.Stranger(), &mockoidc.MockUser{Subject: "heir", Email: emailOf("Ana"), EmailVerified: true}, "").WantStatus(http.StatusForbidden).WantText("another account")
	p.signIn(s.Stranger(), verified("Vic"), "").WantText("vic@example.org · Viewer")

	// Whoever holds an invitation can type any address.
	s.Stranger().JoinAs(ana.Invite(workspace.Editor), "Mei")
	mei := s.Stranger()
	p.signIn(mei, verified("Mei"), "").WantText("Enter its password once")
	want(t, "before the password", mei.signedIn(), false)
	mei.Form("/login", "connect", "on", "email", emailOf("Mei"), "password", "a guess").WantStatus(http.StatusUnauthorized).WantText("Enter its password once")
	mei.Form("/login", "connect", "on", "email", emailOf("Mei"), "password", password).WantStatus(http.StatusSeeOther)
	p.signIn(s.Stranger(), verified("Mei"), "").WantText("mei@example.org · Editor")
}

// entraToken is an ID token like those of Microsoft Entra, with no email_verified unless it is given.
type entraToken struct {
	*mockoidc.IDTokenClaims
	Email          string `json:"email"`
	DomainVerified bool   `json:"xms_edov"`
	Verified       *bool  `json:"email_verified,omitempty"`
}

type entra struct {
	*mockoidc.MockUser
	token entraToken
}

func (u entra) Claims(_ []string, base *mockoidc.IDTokenClaims) (jwt.Claims, error) {
	u.token.IDTokenClaims, u.token.Email = base, u.Email
	return u.token, nil
}

func TestSingleSignOnTakesEntrasWordForAnEmail(t *testing.T) {
	t.Parallel()
	s, p := withProvider(t, "")
	p.signIn(s.Stranger(), entra{verified("Ana"), entraToken{}}, "").WantText("not verified")
	p.signIn(s.Stranger(), entra{verified("Ana"), entraToken{DomainVerified: true, Verified: new(false)}}, "").WantText("not verified")
	p.signIn(s.Stranger(), entra{verified("Ana"), entraToken{DomainVerified: true}}, "").WantText("ana@example.org · Admin")
}

func TestSingleSignOnTakesOnlyTheAnswerToItsOwnQuestion(t *testing.T) {
	t.Parallel()
	s, p := withProvider(t, "")
	for name, cause := range map[string]string{"state": "another browser", "nonce": "log says why", "code_challenge": "log says why"} {
		browser := s.Stranger()
		browser.Get(p.answer(browser, verified("Ana"), "", name, "changed")).WantStatus(http.StatusUnauthorized).WantText(cause)
		want(t, "signed in with another "+name, browser.signedIn(), false)
	}
	browser := s.Stranger()
	back := p.answer(browser, verified("Ana"), "")
	s.Stranger().Get(back).WantStatus(http.StatusUnauthorized)
	s.Stranger().Get("/login/oidc/callback?state=&code=x").WantStatus(http.StatusUnauthorized)
	browser.Get(back).WantStatus(http.StatusSeeOther)
	browser.Get(back).WantStatus(http.StatusUnauthorized)
	browser.Get(p.answer(browser, verified("Ana"), "") + "&error=access_denied").WantText("did not sign you in (access_denied)")

	s.Restart()
	p.QueueError(&mockoidc.ServerError{Code: http.StatusServiceUnavailable, Error: "down"})
	browser.Get("/login/oidc").WantText("Acme ID failed", `name="password"`)
	p.signIn(s.Stranger(), verified("Ana"), "").WantText("ana@example.org · Admin")

	for cause, config := range map[string]sso.Config{
		"--oidc-issuer must":   {ClientID: "stet"},
		"--oidc-client-id":     {Issuer: p.Issuer()},
		"needs --oidc-domains": {Issuer: p.Issuer(), ClientID: "stet", Role: workspace.Editor},
		"--oidc-role must":     {Issuer: p.Issuer(), ClientID: "stet", Role: workspace.Admin, Domains: []string{"example.org"}},
	} {
		if _, err := sso.New(config, ""); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want a refusal that mentions %q", err, cause)
		}
	}
}
