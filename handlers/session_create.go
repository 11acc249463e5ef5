package handlers

import (
	"net/http"
	"regexp"

	"github.com/labstack/echo/v4"

	"stet/domain/fault"
	"stet/views"
	"stet/views/locale"
	"stet/views/route"
)

// onThisSite matches a path that no browser reads as another host.
var onThisSite = regexp.MustCompile(`^/\w[\w\-./?=&%+]*$`)

// SignIn checks a password and goes on to where the person was heading.
func (h *Handlers) SignIn(c echo.Context) error {
	form := views.DoorForm{Email: c.FormValue("email"), Next: c.QueryParam("next")}
	secret, err := h.Workspace.SignIn(ctx(c), form.Email, c.FormValue("password"))
	if refusal := fault.From(err); refusal != nil {
		form.Problem = locale.Refusal(ctx(c), refusal)
		return renderStatus(c, statuses[refusal.Code], views.SignIn(form, true))
	}
	if err != nil {
		return err
	}
	if err := h.Cookies.SetSession(c, secret); err != nil {
		return err
	}
	if !onThisSite.MatchString(form.Next) {
		form.Next = route.Home.URL()
	}
	return c.Redirect(http.StatusSeeOther, form.Next)
}
