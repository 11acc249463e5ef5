package handlers

import (
	"github.com/labstack/echo/v4"

	"stet/domain/fault"
	"stet/domain/ops"
	"stet/domain/workspace"
	"stet/views"
	"stet/views/locale"
	"stet/views/route"
)

// SubmitSetUp makes the first workspace, signs in its admin, and opens a guide.
func (h *Handlers) SubmitSetUp(c echo.Context) error {
	if err := h.checkSetUpLink(c); err != nil {
		return err
	}
	form := views.DoorForm{Workspace: c.FormValue("workspace"), Name: c.FormValue("name"), Email: c.FormValue("email")}
	admin, err := h.Workspace.SetUp(ctx(c), form.Workspace, workspace.Joiner{Email: form.Email, Name: form.Name, Password: c.FormValue("password")})
	if refusal := fault.From(err); refusal != nil {
		form.Problem = locale.Refusal(ctx(c), refusal)
		return render(c, views.SetUp(form))
	}
	if err != nil {
		return err
	}
	secret, err := h.Workspace.StartSession(ctx(c), admin.Member.ID)
	if err != nil {
		return err
	}
	if err := h.Cookies.SetSession(c, secret); err != nil {
		return err
	}
	SetCaller(c, admin)
	guide, err := h.execute(c, "create", ops.NewPage{Title: "Welcome to Stet", Content: views.Guide})
	if err != nil {
		return err
	}
	return goTo(c, route.Page.URL(guide.(*ops.Result).DocumentID))
}
