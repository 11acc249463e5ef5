package handlers

import (
	"github.com/labstack/echo/v4"

	"stet/views"
)

// ShowSharing opens the Share dialog.
func (h *Handlers) ShowSharing(c echo.Context) error {
	sharing, err := h.Workspace.Sharing(ctx(c), caller(c), c.Param("id"))
	if err != nil {
		return err
	}
	return render(c, views.ShareDialog(caller(c), sharing, h.BaseURL))
}

// RestrictPage restricts a page if it is not yet, and lets one member or group in or out.
func (h *Handlers) RestrictPage(c echo.Context) error {
	return h.sharingChanged(c, h.Workspace.AmendRestriction(ctx(c), caller(c), c.Param("id"), c.FormValue("add"), c.FormValue("remove")))
}

// UnrestrictPage lifts a page's own restriction.
func (h *Handlers) UnrestrictPage(c echo.Context) error {
	return h.sharingChanged(c, h.Workspace.Unrestrict(ctx(c), caller(c), c.Param("id")))
}

// PublishPage makes or changes a page's public link.
func (h *Handlers) PublishPage(c echo.Context) error {
	return h.sharingChanged(c, h.Workspace.Publish(ctx(c), caller(c), c.Param("id"), c.FormValue("children") != ""))
}

// UnpublishPage revokes a page's public link.
func (h *Handlers) UnpublishPage(c echo.Context) error {
	return h.sharingChanged(c, h.Workspace.Unpublish(ctx(c), caller(c), c.Param("id")))
}

func (h *Handlers) sharingChanged(c echo.Context, err error) error {
	if err != nil {
		return err
	}
	h.Live.Notify(caller(c).Workspace.ID)
	sharing, err := h.Workspace.Sharing(ctx(c), caller(c), c.Param("id"))
	if err != nil {
		return err
	}
	return render(c, views.SharingChanged(caller(c), sharing, h.BaseURL))
}
