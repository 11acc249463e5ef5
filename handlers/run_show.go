package handlers

import (
	"cmp"

	"github.com/labstack/echo/v4"

	"stet/views"
)

// ShowRun shows a run's record, at one of its steps.
func (h *Handlers) ShowRun(c echo.Context) (err error) {
	r := views.RunRecord{Caller: caller(c), Document: number(c, "document")}
	if r.Facts, err = h.Review.Facts(ctx(c), r.Caller, c.Param("id")); err != nil {
		return err
	}
	if r.Document < len(r.Documents) && len(r.Documents[r.Document].Steps) > 0 {
		r.Step = cmp.Or(number(c, "step"), 1)
		if r.Comparison, err = r.Documents[r.Document].Step(r.Step); err != nil {
			return err
		}
	}
	return h.show(c, views.RunView(r))
}
