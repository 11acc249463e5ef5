package web

import (
	"crypto/sha512"
	"net/http"
	"strings"

	"github.com/gorilla/sessions"
	"github.com/labstack/echo/v4"

	"stet/domain/workspace"
)

// The tabs have a cookie of their own, so that saving them can never bring back a session that has ended.
const sessionCookie, tabsCookie = "stet_session", "stet_tabs"

type cookies struct{ store *sessions.CookieStore }

func newCookies(secret string, secure bool) cookies {
	keys := sha512.Sum512([]byte("cookies " + secret))
	store := sessions.NewCookieStore(keys[:32], keys[32:])
	store.Options = &sessions.Options{Path: "/", HttpOnly: true, Secure: secure, SameSite: http.SameSiteLaxMode}
	store.MaxAge(int(workspace.SessionLife.Seconds()))
	return cookies{store}
}

func (k cookies) get(c echo.Context, name string) string {
	session, _ := k.store.Get(c.Request(), name) // a cookie that does not verify reads as empty
	value, _ := session.Values["value"].(string)
	return value
}

func (k cookies) set(c echo.Context, name, value string) error {
	session, _ := k.store.Get(c.Request(), name)
	if session.Values["value"] = value; value == "" {
		session.Options.MaxAge = -1
	}
	return session.Save(c.Request(), c.Response())
}

func (k cookies) Session(c echo.Context) string { return k.get(c, sessionCookie) }

func (k cookies) SetSession(c echo.Context, secret string) error {
	return k.set(c, sessionCookie, secret)
}

func (k cookies) Tabs(c echo.Context) []string { return strings.Fields(k.get(c, tabsCookie)) }

func (k cookies) SetTabs(c echo.Context, pageIDs []string) error {
	return k.set(c, tabsCookie, strings.Join(pageIDs, " "))
}
