package handlers

import (
	"context"
	"net/http"
	"net/netip"
	"strings"
	"unicode"

	"github.com/labstack/echo/v4"

	"stet/domain/store"
	"stet/domain/workspace"
	"stet/views/route"
)

// WorkspaceHeader picks the workspace. A token's holder sends it, and so does a screen, for the one that it shows.
const WorkspaceHeader = "X-Workspace-Id"

// Visitor returns the way to find who is signed in. Its first answer picks the workspace, and later ones
// hold to that and to the session, whose secret may have been replaced since.
func (h *Handlers) Visitor(c echo.Context) func(context.Context) (workspace.Caller, error) {
	who, err := h.Workspace.BySession(ctx(c), h.Cookies.Session(c))
	if err == nil {
		who, err = h.pickWorkspace(c, who)
	}
	asked := false
	return func(ctx context.Context) (workspace.Caller, error) {
		if !asked {
			asked = true
			return who, err
		}
		return h.Workspace.Again(ctx, who)
	}
}

// pickWorkspace goes by what the address names, then by the screen that asks, then by where the browser last was.
func (h *Handlers) pickWorkspace(c echo.Context, who workspace.Caller) (_ workspace.Caller, err error) {
	shown := c.Request().Header.Get(WorkspaceHeader)
	if shown != "" && !who.IsIn(shown) {
		return workspace.Caller{}, workspace.ErrLeft
	}
	if len(who.Workspaces) == 1 {
		return who, nil
	}
	var home, last string
	if id := c.Param("id"); id != "" {
		if home, err = h.Workspace.HomeOf(ctx(c), id); err == nil && home == "" {
			home, err = h.Review.HomeOf(ctx(c), id)
		}
		if err != nil {
			return workspace.Caller{}, err
		}
	}
	h.Cookies.Read(c, WorkspaceCookie, &last)
	return h.Workspace.Switch(ctx(c), who, home, shown, last)
}

// settle is for each load of a whole screen: it notes the workspace, and replaces a session's secret that is old.
func (h *Handlers) settle(c echo.Context) error {
	who := caller(c)
	if len(who.Workspaces) > 1 {
		if err := h.Cookies.Write(c, WorkspaceCookie, who.Workspace.ID); err != nil {
			return err
		}
	}
	secret, err := h.Workspace.Rotate(ctx(c), who)
	if secret == "" {
		return err
	}
	return h.Cookies.SetSession(c, secret)
}

// known marks a browser in which a member has signed in.
type known struct{ Email, ID string }

func (h *Handlers) browser(c echo.Context) workspace.Browser {
	var mark known
	h.Cookies.Read(c, KnownCookie, &mark)
	return workspace.Browser{
		Address: c.RealIP(), Network: Network(c), UserAgent: c.Request().UserAgent(),
		Session: h.Cookies.Session(c), KnownTo: mark.Email, ID: mark.ID,
	}
}

// Network names the sender of a request. Whoever has one IPv6 address has the whole /64.
func Network(c echo.Context) string {
	address, err := netip.ParseAddr(c.RealIP())
	if address = address.Unmap(); err != nil || address.Is4() {
		return address.String()
	}
	return netip.PrefixFrom(address, 64).Masked().String()
}

// enter gives the browser its new session, and sends it on to where the person was heading.
func (h *Handlers) enter(c echo.Context, entry workspace.Entry, next string) error {
	if err := h.Cookies.SetSession(c, entry.Secret); err != nil {
		return err
	}
	if err := h.Cookies.Write(c, KnownCookie, known{entry.Member.Email, store.NewID()}); err != nil {
		return err
	}
	if entry.WorkspaceID != "" {
		next = route.Workspace.URL(entry.WorkspaceID)
	} else if !onThisSite(next) {
		next = route.Home.URL()
	}
	return c.Redirect(http.StatusSeeOther, next)
}

// onThisSite reports whether no browser reads a path as another host. They take a backslash for a slash, and skip tabs.
func onThisSite(path string) bool {
	return strings.HasPrefix(path, "/") && !strings.HasPrefix(path, "//") &&
		!strings.ContainsFunc(path, func(r rune) bool { return r == '\\' || unicode.IsControl(r) })
}
