package handlers

import (
	"github.com/labstack/echo/v4"

	"stet/views"
)

// ShowGroups shows the workspace's groups. Every member may see who is in them, as pages are restricted to them.
func (h *Handlers) ShowGroups(c echo.Context) error {
	groups, err := h.Workspace.Groups(ctx(c), caller(c))
	if err != nil {
		return err
	}
	members, err := h.Workspace.Members(ctx(c), caller(c))
	if err != nil {
		return err
	}
	return h.show(c, views.GroupSettings(caller(c), groups, members))
}

// AddGroup makes an empty group.
func (h *Handlers) AddGroup(c echo.Context) error {
	_, err := h.Workspace.AddGroup(ctx(c), caller(c), c.FormValue("name"))
	return h.groupsChanged(c, err)
}

// RenameGroup gives a group another name.
func (h *Handlers) RenameGroup(c echo.Context) error {
	return h.groupsChanged(c, h.Workspace.RenameGroup(ctx(c), caller(c), c.Param("id"), c.FormValue("name")))
}

// DeleteGroup removes a group.
func (h *Handlers) DeleteGroup(c echo.Context) error {
	return h.groupsChanged(c, h.Workspace.DeleteGroup(ctx(c), caller(c), c.Param("id")))
}

// JoinGroup puts a member in a group.
func (h *Handlers) JoinGroup(c echo.Context) error {
	return h.groupsChanged(c, h.Workspace.JoinGroup(ctx(c), caller(c), c.Param("id"), c.FormValue("member")))
}

// LeaveGroup takes a member out of a group.
func (h *Handlers) LeaveGroup(c echo.Context) error {
	return h.groupsChanged(c, h.Workspace.LeaveGroup(ctx(c), caller(c), c.Param("id"), c.FormValue("member")))
}

func (h *Handlers) groupsChanged(c echo.Context, err error) error {
	if err != nil {
		return err
	}
	h.Live.Notify(caller(c).Workspace.ID)
	return h.ShowGroups(c)
}
