package handlers

import (
	"net/http"

	"github.com/labstack/echo/v4"
)

// ShowHealth answers 200 if the database does.
func (h *Handlers) ShowHealth(c echo.Context) error {
	if _, err := h.Workspace.HasMembers(ctx(c)); err != nil {
		return err
	}
	return c.String(http.StatusOK, "ok\n")
}
