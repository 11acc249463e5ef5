package handlers

import (
	"cmp"
	"strconv"

	"github.com/labstack/echo/v4"

	"stet/domain/fault"
	"stet/domain/workspace"
)

// CreateToken makes a token and shows it, this once.
func (h *Handlers) CreateToken(c echo.Context) error {
	days, err := strconv.Atoi(cmp.Or(c.FormValue("days"), "0"))
	if err != nil {
		return fault.New(fault.InvalidRequest, "days must be a whole number")
	}
	grant := workspace.Grant{Name: c.FormValue("name"), ForAgent: c.FormValue("kind") != "personal", Days: days}
	secret, err := h.Workspace.AddToken(ctx(c), caller(c).Member, grant)
	if err != nil {
		return err
	}
	return h.showAgents(c, secret)
}
