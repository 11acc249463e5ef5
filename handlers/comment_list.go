package handlers

import (
	"github.com/labstack/echo/v4"

	"stet/domain/fault"
	"stet/views"
)

// ListThreads redraws the side panel's comments, with where on the page each is.
func (h *Handlers) ListThreads(c echo.Context) (err error) {
	panel := views.ThreadPanel{Caller: caller(c), Current: c.QueryParam("current"), Resolved: c.QueryParam("status") == "resolved", Limit: number(c, "limit")}
	panel.Listing, err = h.Comments.List(ctx(c), panel.Caller, c.QueryParam("page"))
	if fault.Is(err, fault.NotFound) {
		return render(c, views.NoThreadsHere())
	} else if err != nil {
		return err
	}
	if panel.Unread, err = h.Comments.UnreadThreads(ctx(c), panel.Caller, panel.Listing); err != nil {
		return err
	}
	for _, runID := range panel.Choose() {
		// Asked in this order, a run that ends meanwhile shows as working, and not as having proposed nothing.
		var run views.ThreadRun
		if run.Working, err = h.Assistant.IsRunning(ctx(c), runID); err != nil {
			return err
		}
		if run.Shadows, err = h.Review.Shadows(ctx(c), panel.Caller, runID); err != nil {
			return err
		}
		panel.Runs[runID] = run
	}
	return render(c, views.Threads(panel))
}
