package handlers

import (
	"time"

	"github.com/labstack/echo/v4"
)

// Cookie is one thing that a browser keeps, sealed, for a time.
type Cookie struct {
	Name string
	Life time.Duration
}

// LongestCookie is as long as a browser keeps any.
const LongestCookie = 400 * 24 * time.Hour

// The cookies beside the session's and the tabs'.
var (
	WorkspaceCookie = Cookie{"stet_workspace", LongestCookie}  // where the browser last was
	KnownCookie     = Cookie{"stet_known", LongestCookie}      // who last signed in
	AttemptCookie   = Cookie{"stet_attempt", 15 * time.Minute} // a sign-in that is at the provider
	VouchedCookie   = Cookie{"stet_vouched", 15 * time.Minute} // an identity that waits for its password
)

// Cookies is what a browser keeps for the site.
type Cookies interface {
	Session(echo.Context) string
	SetSession(c echo.Context, secret string) error
	// SessionHost is the host under which the session's cookie was given.
	SessionHost(echo.Context) string
	Tabs(echo.Context) []string
	SetTabs(c echo.Context, pageIDs []string) error
	// Read leaves into as it is if the cookie is missing, forged or too old.
	Read(c echo.Context, cookie Cookie, into any)
	// Write removes the cookie if value is nil.
	Write(c echo.Context, cookie Cookie, value any) error
}
