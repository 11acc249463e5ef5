package handlers

import (
	"github.com/labstack/echo/v4"

	"stet/domain/fault"
	"stet/domain/ops"
	"stet/views"
	"stet/views/route"
)

// UseTemplate makes a page from a template or a starter, and opens it. It takes the place of the blank page that asked, if any.
func (h *Handlers) UseTemplate(c echo.Context) error {
	result, err := h.fromTemplate(c, c.FormValue("parent"), c.FormValue("today"))
	if err != nil {
		return err
	}
	id := result.(*ops.Result).DocumentID
	if c.FormValue("blank") == "" {
		return goTo(c, route.Page.URL(id))
	}
	if err := h.Executor.ReplaceBlank(ctx(c), caller(c), c.FormValue("blank"), id); err != nil {
		return err
	}
	return goInstead(c, route.Page.URL(id))
}

func (h *Handlers) fromTemplate(c echo.Context, parentID, today string) (any, error) {
	if id := c.FormValue("template"); id != "" {
		return h.execute(c, "duplicate_document", ops.Duplicate{DocumentID: id, ParentID: &parentID, Subpages: true, Template: true, Date: today})
	}
	if err := caller(c).CheckEdit(); err != nil {
		return nil, err
	}
	starter, known := views.StarterCalled(ctx(c), c.FormValue("starter"))
	if !known {
		return nil, fault.New(fault.InvalidRequest, "there is no such template; choose one from the list")
	}
	page, err := starter.Filled(caller(c), today)
	if page.ParentID = parentID; err != nil {
		return nil, err
	}
	return h.execute(c, "create", page)
}
