package handlers

import (
	"github.com/labstack/echo/v4"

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
	form := h.doorForm(c)
	entry, err := h.Workspace.SetUp(ctx(c), form.Workspace, workspace.Joiner{Email: form.Email, Name: form.Name, Password: c.FormValue("password")}, h.browser(c))
	if err != nil {
		return turnAway(c, form, err, views.SetUp)
	}
	admin, err := h.Workspace.BySession(ctx(c), entry.Secret)
	if err != nil {
		return err
	}
	SetCaller(c, admin)
	guide, err := h.execute(c, "create", ops.NewPage{Title: locale.T(ctx(c), "Welcome to Stet"), Content: locale.Of(ctx(c)).Guide()})
	if err != nil {
		return err
	}
	return h.enter(c, entry, route.Page.URL(guide.(*ops.Result).DocumentID))
}
