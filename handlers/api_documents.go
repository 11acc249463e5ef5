package handlers

import (
	"cmp"
	"strconv"

	"github.com/labstack/echo/v4"

	"stet/domain/fault"
	"stet/domain/ops"
)

// ListDocuments is list_documents with its parameters in the query.
func (h *Handlers) ListDocuments(c echo.Context) error {
	limit, err := strconv.Atoi(cmp.Or(c.QueryParam("limit"), "0"))
	if err != nil {
		return fault.New(fault.InvalidRequest, "limit must be a whole number")
	}
	params := ops.ListDocuments{Limit: limit, Cursor: c.QueryParam("cursor")}
	if c.QueryParams().Has("parent_id") {
		params.ParentID = new(c.QueryParam("parent_id"))
	}
	result, err := h.execute(c, "list_documents", params)
	return reply(c, result, err)
}
