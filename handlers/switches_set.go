package handlers

import (
	"github.com/labstack/echo/v4"

	"stet/domain/ops"
	"stet/domain/workspace"
	"stet/views"
)

// SetSwitches sets the writes of a token's agent, or of the assistant if the route names no token.
func (h *Handlers) SetSwitches(c echo.Context) error {
	allowed := c.Request().PostForm["allow"]
	if err := ops.CheckSwitches(allowed); err != nil {
		return err
	}
	if err := h.Workspace.SetSwitches(ctx(c), caller(c), c.Param("id"), allowed); err != nil {
		return err
	}
	return render(c, views.SwitchCount(workspace.Agent{Allowed: allowed}))
}
