package handlers

import (
	"crypto/subtle"

	"github.com/labstack/echo/v4"

	"stet/domain/fault"
	"stet/domain/workspace"
	"stet/views"
)

// ShowSetUp asks for the first workspace and its admin.
func (h *Handlers) ShowSetUp(c echo.Context) error {
	if err := h.checkSetUpLink(c); err != nil {
		return err
	}
	return render(c, views.SetUp(views.DoorForm{}))
}

func (h *Handlers) checkSetUpLink(c echo.Context) error {
	isSetUp, err := h.Workspace.HasMembers(ctx(c))
	switch {
	case err != nil:
		return err
	case isSetUp:
		return workspace.ErrSetUp
	case subtle.ConstantTimeCompare([]byte(c.Param("key")), []byte(h.SetUpKey)) != 1:
		return fault.New(fault.NotFound, "this link is not valid; use the one that the server printed when it last started")
	}
	return nil
}
