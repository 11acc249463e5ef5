package handlers

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"stet/domain/fault"
	"stet/views"
	"stet/views/route"
)

// ShowWorkspace shows the workspace's name and id.
func (h *Handlers) ShowWorkspace(c echo.Context) error {
	return h.show(c, views.WorkspaceSettings(caller(c)))
}

// RenameWorkspace changes the workspace's name.
func (h *Handlers) RenameWorkspace(c echo.Context) error {
	if err := h.Workspace.RenameWorkspace(ctx(c), caller(c), c.FormValue("name")); err != nil {
		return err
	}
	return reloadAt(c, route.General.URL())
}

// AskWorkspaceName is the dialog that makes a workspace.
func (h *Handlers) AskWorkspaceName(c echo.Context) error {
	if err := caller(c).CheckManage(); err != nil {
		return err
	}
	return render(c, views.NewWorkspace())
}

// CreateWorkspace makes a workspace and goes to it.
func (h *Handlers) CreateWorkspace(c echo.Context) error {
	made, err := h.Workspace.AddWorkspace(ctx(c), caller(c), c.FormValue("name"))
	if err != nil {
		return err
	}
	return reloadAt(c, route.Workspace.URL(made.ID))
}

// SwitchWorkspace makes one of the member's workspaces the browser's current one. A link goes on to its pages.
func (h *Handlers) SwitchWorkspace(c echo.Context) error {
	if !caller(c).IsIn(c.Param("workspace")) {
		return fault.New(fault.NotFound, "you are no member of that workspace; ask one of its admins for an invitation")
	}
	if err := h.Cookies.Write(c, WorkspaceCookie, c.Param("workspace")); err != nil {
		return err
	}
	if c.Request().Method == http.MethodPost {
		return c.NoContent(http.StatusNoContent)
	}
	return reloadAt(c, route.Home.URL())
}
