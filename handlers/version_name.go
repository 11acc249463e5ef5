package handlers

import (
	"net/http"

	"github.com/labstack/echo/v4"
)

// NameVersion names a version.
func (h *Handlers) NameVersion(c echo.Context) error {
	if err := h.Review.NameVersion(ctx(c), caller(c), c.Param("id"), number(c, "version"), c.FormValue("name")); err != nil {
		return err
	}
	c.Response().Header().Set("HX-Trigger", "stet:history")
	return c.NoContent(http.StatusOK)
}
