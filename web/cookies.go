package web

import (
	"crypto/sha512"
	"net/http"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/gorilla/sessions"
	"github.com/labstack/echo/v4"

	"stet/domain/workspace"
	"stet/handlers"
)

// The tabs have a cookie of their own, so that saving them can never bring back a session that has ended.
var (
	sessionCookie = handlers.Cookie{Name: "stet_session", Life: workspace.SessionLife}
	tabsCookie    = handlers.Cookie{Name: "stet_tabs", Life: workspace.SessionLife}
)

type cookies struct {
	store  *sessions.CookieStore
	prefix string
}

func newCookies(secret string, secure bool) cookies {
	keys := sha512.Sum512([]byte("cookies " + secret))
	k := cookies{store: sessions.NewCookieStore(keys[:32], keys[32:])}
	k.store.Options = &sessions.Options{Path: "/", HttpOnly: true, Secure: secure, SameSite: http.SameSiteLaxMode}
	k.store.MaxAge(int(handlers.LongestCookie.Seconds()))
	if secure {
		k.prefix = "__Host-" // which a neighbouring subdomain cannot set
	}
	return k
}

func (k cookies) Read(c echo.Context, cookie handlers.Cookie, into any) {
	sealed, _ := k.store.Get(c.Request(), k.prefix+cookie.Name) // a cookie that does not verify reads as empty
	value, _ := sealed.Values["value"].([]byte)
	if until, _ := sealed.Values["until"].(int64); time.Now().Unix() < until {
		_ = json.Unmarshal(value, into) // Write made it
	}
}

func (k cookies) Write(c echo.Context, cookie handlers.Cookie, value any) (err error) {
	sealed, _ := k.store.Get(c.Request(), k.prefix+cookie.Name)
	if value == nil {
		cookie.Life = -time.Second
	}
	sealed.Options.MaxAge, sealed.Values["until"] = int(cookie.Life.Seconds()), time.Now().Add(cookie.Life).Unix()
	if sealed.Values["value"], err = json.Marshal(value, jsontext.AllowInvalidUTF8(true)); err != nil {
		return err
	}
	return sealed.Save(c.Request(), c.Response())
}

type session struct{ Secret, Host string }

func (k cookies) session(c echo.Context) (s session) {
	k.Read(c, sessionCookie, &s)
	return s
}

func (k cookies) Session(c echo.Context) string { return k.session(c).Secret }

func (k cookies) SessionHost(c echo.Context) string { return k.session(c).Host }

func (k cookies) SetSession(c echo.Context, secret string) error {
	if secret == "" {
		return k.Write(c, sessionCookie, nil)
	}
	return k.Write(c, sessionCookie, session{secret, c.Request().Host})
}

func (k cookies) Tabs(c echo.Context) []string {
	var ids string
	k.Read(c, tabsCookie, &ids)
	return strings.Fields(ids)
}

func (k cookies) SetTabs(c echo.Context, pageIDs []string) error {
	return k.Write(c, tabsCookie, strings.Join(pageIDs, " "))
}
