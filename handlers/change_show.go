package handlers

import (
	"github.com/labstack/echo/v4"

	"stet/domain/fault"
	"stet/views"
)

// ShowChange opens the dialog in which one change is resolved, edited or rejected.
func (h *Handlers) ShowChange(c echo.Context) error {
	preview, err := h.Review.Preview(ctx(c), caller(c), c.Param("id"), c.Param("page"))
	if err != nil {
		return err
	}
	for _, item := range preview.Items {
		if item.ID == c.Param("change") {
			return render(c, views.Resolve(preview, item))
		}
	}
	reviewChanged(c)
	return fault.New(fault.NotFound, "that change has been decided on or amended in the meantime")
}
