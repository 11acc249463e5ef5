package handlers

import (
	"github.com/labstack/echo/v4"

	"stet/views"
)

// SetTemplate offers a page as a template, or stops offering it.
func (h *Handlers) SetTemplate(c echo.Context) error {
	offered := c.FormValue("on") == "true"
	if err := h.Workspace.SetTemplate(ctx(c), caller(c), c.Param("id"), offered); err != nil {
		return err
	}
	h.Live.Notify(caller(c).Workspace.ID)
	treeChanged(c)
	return showIn(c, "#notices", views.TemplateNotice(offered))
}
