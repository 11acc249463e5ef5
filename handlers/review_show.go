package handlers

import (
	"github.com/labstack/echo/v4"

	"stet/domain/fault"
	"stet/views"
)

// ShowReview shows a shadow on all of its pages. It is where review_url leads.
func (h *Handlers) ShowReview(c echo.Context) (err error) {
	r := views.WholeReview{Caller: caller(c), Titles: map[string]string{}}
	if r.Shadow, r.Previews, err = h.Review.Previews(ctx(c), r.Caller, c.Param("id")); err != nil {
		return err
	}
	for _, change := range r.Shadow.Changes {
		if _, known := r.Titles[change.PageID]; known || change.Undecided() {
			continue
		}
		if page, err := h.Workspace.Page(ctx(c), r.Caller, change.PageID); err == nil {
			r.Titles[page.ID] = page.Title
		} else if fault.From(err) == nil {
			return err
		}
	}
	if c.QueryParam("part") == "changes" {
		return render(c, views.ReviewChanges(r))
	}
	return h.show(c, views.ReviewView(r))
}
