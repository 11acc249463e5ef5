package handlers

import (
	"github.com/labstack/echo/v4"

	"stet/domain/ops"
	"stet/views/route"
)

// CreatePage makes an empty page and opens it.
func (h *Handlers) CreatePage(c echo.Context) error {
	result, err := h.execute(c, "create", ops.NewPage{ParentID: c.QueryParam("parent")})
	if err != nil {
		return err
	}
	return goTo(c, route.Page.URL(result.(*ops.Result).DocumentID))
}
