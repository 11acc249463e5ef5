package handlers

import (
	"github.com/labstack/echo/v4"

	"stet/views"
)

// ShowAccount shows how the member signs in, and where they are signed in.
func (h *Handlers) ShowAccount(c echo.Context) error { return h.showAccount(c, false) }

func (h *Handlers) showAccount(c echo.Context, passwordChanged bool) (err error) {
	a := views.Account{Caller: caller(c), PasswordChanged: passwordChanged}
	if a.WaysIn, err = h.Workspace.WaysIn(ctx(c), a.Caller); err != nil {
		return err
	}
	if a.Sessions, err = h.Workspace.Sessions(ctx(c), a.Caller); err != nil {
		return err
	}
	return h.show(c, views.AccountSettings(a))
}

// ChangePassword sets the member's own, and signs them out everywhere else.
func (h *Handlers) ChangePassword(c echo.Context) error {
	secret, err := h.Workspace.ChangePassword(ctx(c), caller(c), c.FormValue("current"), c.FormValue("password"), h.browser(c))
	if err != nil {
		return err
	}
	if err := h.Cookies.SetSession(c, secret); err != nil {
		return err
	}
	return h.showAccount(c, true)
}

// EndSession signs out one of the member's browsers.
func (h *Handlers) EndSession(c echo.Context) error {
	if err := h.Workspace.EndSession(ctx(c), caller(c), c.Param("session")); err != nil {
		return err
	}
	return h.ShowAccount(c)
}

// EndOtherSessions signs out all the member's browsers but this one.
func (h *Handlers) EndOtherSessions(c echo.Context) error {
	if err := h.Workspace.EndOtherSessions(ctx(c), caller(c)); err != nil {
		return err
	}
	return h.ShowAccount(c)
}
