package handlers

import (
	"slices"

	"github.com/labstack/echo/v4"

	"stet/domain/review"
	"stet/domain/workspace"
	"stet/views"
)

// ShowPageReview redraws the review bar.
func (h *Handlers) ShowPageReview(c echo.Context) error {
	page, err := h.Workspace.PageEvenTrashed(ctx(c), caller(c), c.Param("id"))
	if err != nil {
		return err
	}
	r, err := h.pageReview(c, page)
	if err != nil {
		return err
	}
	return render(c, views.ReviewBar(r))
}

func (h *Handlers) pageReview(c echo.Context, page workspace.Page) (r views.PageReview, err error) {
	r = views.PageReview{Caller: caller(c), SideBySide: c.QueryParam("view") == "side"}
	if r.Waiting, err = h.Review.WaitingOn(ctx(c), r.Caller, page.ID); err != nil || len(r.Waiting) == 0 {
		return r, err
	}
	// The bar stays on the shadow being read, unless the reader has just asked for another.
	shown, newest := r.Waiting[0], c.QueryParam("newest")
	at := slices.IndexFunc(r.Waiting, func(w review.Waiting) bool { return w.ShadowID == c.QueryParam("shadow") })
	justAsked := newest != "" && newest != shown.ShadowID && shown.MemberID == r.Caller.Member.ID && shown.Request != ""
	if at >= 0 && !justAsked {
		shown = r.Waiting[at]
	}
	r.Preview, err = h.Review.Preview(ctx(c), r.Caller, shown.ShadowID, page.ID)
	return r, err
}
