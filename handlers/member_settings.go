package handlers

import (
	"cmp"
	"strconv"

	"github.com/labstack/echo/v4"

	"stet/domain/workspace"
	"stet/views"
	"stet/views/route"
)

// ListMembers shows who is in the workspace and, to an admin, who is invited.
func (h *Handlers) ListMembers(c echo.Context) error { return h.showMembers(c, "") }

// showMembers takes the link of an invitation that was just made, if one was.
func (h *Handlers) showMembers(c echo.Context, link string) (err error) {
	r := views.Roster{Caller: caller(c), Link: link}
	if r.Seats, err = h.Workspace.Roster(ctx(c), r.Caller); err != nil {
		return err
	}
	if r.Caller.MayManage() {
		if r.Invitations, err = h.Workspace.Invitations(ctx(c), r.Caller); err != nil {
			return err
		}
	}
	return h.show(c, views.MemberSettings(r))
}

// afterSeatChange draws the whole screen again if the admin has changed their own rights.
func (h *Handlers) afterSeatChange(c echo.Context, err error) error {
	switch {
	case err != nil:
		return err
	case c.Param("member") == caller(c).Member.ID:
		return reloadAt(c, route.Members.URL())
	}
	return h.ListMembers(c)
}

// SetRole changes what a member may do.
func (h *Handlers) SetRole(c echo.Context) error {
	return h.afterSeatChange(c, h.Workspace.SetRole(ctx(c), caller(c), c.Param("member"), workspace.Role(c.FormValue("role"))))
}

// DeactivateMember shuts a member out of the workspace.
func (h *Handlers) DeactivateMember(c echo.Context) error {
	return h.afterSeatChange(c, h.Workspace.Deactivate(ctx(c), caller(c), c.Param("member")))
}

// ReactivateMember lets a member back in.
func (h *Handlers) ReactivateMember(c echo.Context) error {
	return h.afterSeatChange(c, h.Workspace.Reactivate(ctx(c), caller(c), c.Param("member")))
}

// Invite makes an invitation and shows its link, this once.
func (h *Handlers) Invite(c echo.Context) error {
	days, _ := strconv.Atoi(cmp.Or(c.FormValue("days"), "7")) // Invite refuses 0
	key, err := h.Workspace.Invite(ctx(c), caller(c), c.FormValue("email"), workspace.Role(c.FormValue("role")), days)
	if err != nil {
		return err
	}
	return h.showMembers(c, h.BaseURL+route.Join.URL(key))
}

// RevokeInvitation voids an invitation's link.
func (h *Handlers) RevokeInvitation(c echo.Context) error {
	return h.afterSeatChange(c, h.Workspace.RevokeInvitation(ctx(c), caller(c), c.Param("invitation")))
}
