package handlers

import (
	"cmp"

	"github.com/labstack/echo/v4"

	"stet/domain/ops"
	"stet/views"
)

// NewComment shows the form for a comment or a suggestion on what the editor has selected.
func (h *Handlers) NewComment(c echo.Context) error {
	selected, err := h.Executor.Select(ctx(c), caller(c), c.Param("id"), selection(c))
	if err := cmp.Or(caller(c).CheckComment(), err); err != nil {
		return err
	}
	return render(c, views.NewThread(c.Param("id"), selected, c.QueryParam("suggest") != ""))
}

func selection(c echo.Context) ops.AddComment {
	return ops.AddComment{Spot: ops.Spot{BlockID: c.QueryParam("block")}, BaseVersion: number(c, "version"), From: number(c, "from"), To: number(c, "to")}
}
