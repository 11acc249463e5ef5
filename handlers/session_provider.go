package handlers

import (
	"errors"
	"net/http"

	"github.com/labstack/echo/v4"

	"stet/domain/fault"
	"stet/domain/sso"
	"stet/domain/workspace"
	"stet/views"
	"stet/views/route"
)

// longestNext keeps an attempt within what a cookie holds.
const longestNext = 1000

// attempt is a sign-in at the provider, with what it is for.
type attempt struct {
	sso.Attempt
	Next, Invitation string
}

var errNoProvider = fault.New(fault.NotFound, "this server has no single sign-on; sign in with a password")

// GoToProvider begins a sign-in at the OpenID provider.
func (h *Handlers) GoToProvider(c echo.Context) (err error) {
	if h.Provider == nil {
		return errNoProvider
	}
	a := attempt{Invitation: c.QueryParam("invitation")}
	if next := c.QueryParam("next"); len(next) <= longestNext {
		a.Next = next
	}
	if a.Invitation != "" {
		if _, err := h.Workspace.Invitation(ctx(c), a.Invitation); err != nil {
			return err
		}
		// A link on another site must not make someone join unasked.
		if c.Request().Header.Get("Sec-Fetch-Site") == "cross-site" {
			return c.Redirect(http.StatusSeeOther, route.Join.URL(a.Invitation))
		}
	}
	var address string
	if address, a.Attempt, err = h.Provider.Begin(ctx(c)); err != nil {
		return h.failAttempt(c, a, err)
	}
	if err := h.Cookies.Write(c, AttemptCookie, a); err != nil {
		return err
	}
	return c.Redirect(http.StatusSeeOther, address)
}

// ReturnFromProvider ends a sign-in at the OpenID provider.
func (h *Handlers) ReturnFromProvider(c echo.Context) error {
	if h.Provider == nil {
		return errNoProvider
	}
	var a attempt
	h.Cookies.Read(c, AttemptCookie, &a)
	if err := h.Cookies.Write(c, AttemptCookie, nil); err != nil {
		return err
	}
	identity, err := h.Provider.Finish(ctx(c), a.Attempt, c.QueryParams())
	if err != nil {
		return h.failAttempt(c, a, err)
	}
	entry, err := h.Workspace.SignInAs(ctx(c), identity, workspace.Welcome{Invitation: a.Invitation, Role: h.Provider.Role}, h.browser(c))
	if errors.Is(err, workspace.ErrProvePassword) {
		return h.askForPassword(c, a, identity)
	}
	if err != nil {
		return h.failAttempt(c, a, err)
	}
	return h.enter(c, entry, a.Next)
}

func (h *Handlers) askForPassword(c echo.Context, a attempt, identity workspace.Identity) error {
	identity.Name = ""
	if err := h.Cookies.Write(c, VouchedCookie, identity); err != nil {
		return err
	}
	form := h.doorForm(c)
	form.Email, form.Next, form.Connect = identity.Email, a.Next, true
	if a.Invitation != "" {
		form.Next = route.Join.URL(a.Invitation)
	}
	return render(c, views.SignIn(form))
}

// failAttempt shows the page on which the attempt began.
func (h *Handlers) failAttempt(c echo.Context, a attempt, cause error) error {
	form := h.doorForm(c)
	if form.Next = a.Next; a.Invitation == "" {
		return turnAway(c, form, cause, views.SignIn)
	}
	offer, err := h.offer(c, a.Invitation)
	if err != nil {
		return err
	}
	return turnAway(c, form, cause, offer.View)
}
