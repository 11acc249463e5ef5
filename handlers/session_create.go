package handlers

import (
	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"stet/domain/fault"
	"stet/domain/workspace"
	"stet/views"
	"stet/views/locale"
)

// SignIn checks a password and goes on to where the person was heading.
func (h *Handlers) SignIn(c echo.Context) error {
	form := h.doorForm(c)
	var vouched *workspace.Identity
	if h.Cookies.Read(c, VouchedCookie, &vouched); c.FormValue("connect") == "" {
		vouched = nil
	}
	entry, err := h.Workspace.SignIn(ctx(c), form.Email, c.FormValue("password"), h.browser(c), vouched)
	if form.Connect = vouched != nil; err != nil {
		return turnAway(c, form, err, views.SignIn)
	}
	if form.Connect {
		if err := h.Cookies.Write(c, VouchedCookie, nil); err != nil {
			return err
		}
	}
	return h.enter(c, entry, form.Next)
}

// doorForm is what a person has typed at the door, apart from the password.
func (h *Handlers) doorForm(c echo.Context) views.DoorForm {
	form := views.DoorForm{
		Workspace: c.FormValue("workspace"), Name: c.FormValue("name"), Email: c.FormValue("email"), Next: c.QueryParam("next"), BaseURL: h.BaseURL,
	}
	if h.Provider != nil {
		form.Provider = h.Provider.Name
	}
	return form
}

// turnAway shows a form again, with what was wrong with it.
func turnAway(c echo.Context, form views.DoorForm, err error, view func(views.DoorForm) templ.Component) error {
	refusal := fault.From(err)
	if refusal == nil {
		return err
	}
	form.Problem = locale.Refusal(ctx(c), refusal)
	return renderStatus(c, statuses[refusal.Code], view(form))
}
