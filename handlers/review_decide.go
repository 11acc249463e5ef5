package handlers

import (
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"stet/domain/fault"
	"stet/domain/review"
)

// AcceptChanges accepts the changes that the browser names.
func (h *Handlers) AcceptChanges(c echo.Context) error {
	_, err := h.Review.Accept(ctx(c), caller(c), c.Param("id"), onScreen(c))
	return decided(c, err)
}

// RejectChanges rejects the changes that the browser names.
func (h *Handlers) RejectChanges(c echo.Context) error {
	_, err := h.Review.Reject(ctx(c), caller(c), c.Param("id"), onScreen(c))
	return decided(c, err)
}

// ResolveChange settles one change as its dialog says.
func (h *Handlers) ResolveChange(c echo.Context) error {
	resolution := review.Resolution{Choice: review.Choice(c.FormValue("choice")), Content: c.FormValue("content"), Version: number(c, "version")}
	shadow, err := h.Review.Accept(ctx(c), caller(c), c.Param("id"), review.Verdict{Resolutions: map[string]review.Resolution{c.Param("change"): resolution}})
	if err != nil {
		return err
	}
	// The dialog stays open, with the person's wording in it.
	for _, change := range shadow.Undecided() {
		if change.ID == c.Param("change") {
			return fault.New(fault.StaleVersion, "%s; close this and look at it again", fault.Words(change.Reason))
		}
	}
	return decided(c, nil)
}

// onScreen never means "all": a browser decides only on what it has shown.
func onScreen(c echo.Context) review.Verdict {
	return review.Verdict{ChangeIDs: append([]string{}, strings.Fields(c.FormValue("change"))...), Reason: c.FormValue("reason")}
}

func decided(c echo.Context, err error) error {
	reviewChanged(c)
	if err != nil {
		return err
	}
	c.Response().Header().Add("HX-Trigger", "stet:decided")
	return c.NoContent(http.StatusOK)
}

// WithdrawSuggestion takes back the caller's own suggestion.
func (h *Handlers) WithdrawSuggestion(c echo.Context) error {
	_, err := h.Review.Withdraw(ctx(c), caller(c), c.Param("id"))
	return decided(c, err)
}
