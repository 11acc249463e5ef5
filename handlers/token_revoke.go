package handlers

import "github.com/labstack/echo/v4"

// RevokeToken ends one of the member's tokens.
func (h *Handlers) RevokeToken(c echo.Context) error {
	if err := h.Workspace.RevokeToken(ctx(c), caller(c).Member, c.Param("id")); err != nil {
		return err
	}
	return h.showAgents(c, "")
}
