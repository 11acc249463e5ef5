package handlers

import (
	"github.com/labstack/echo/v4"

	"stet/domain/fault"
	"stet/domain/review"
	"stet/views"
)

// ListVersions fills the side panel with the open page's history, or adds earlier versions to it.
func (h *Handlers) ListVersions(c echo.Context) error {
	pageID, from := c.QueryParam("page"), number(c, "from")
	var sittings []review.Sitting
	if pageID != "" {
		var err error
		if sittings, err = h.Review.History(ctx(c), caller(c), pageID, from); fault.Is(err, fault.NotFound) {
			pageID = ""
		} else if err != nil {
			return err
		}
	}
	if from > 0 {
		return render(c, views.Sittings(pageID, sittings, 0))
	}
	return render(c, views.History(pageID, sittings, number(c, "shown")))
}
