package handlers

import (
	"cmp"
	"context"
	"time"

	"github.com/labstack/echo/v4"

	"stet/domain/fault"
	"stet/domain/review"
)

// GetShadow returns a shadow, after waiting for a decision if asked to.
func (h *Handlers) GetShadow(c echo.Context) error {
	patience, err := patienceOf(c)
	if err != nil {
		return err
	}
	shadow, err := waitAdmitted(h, c, func(waiting context.Context) (*review.Shadow, error) {
		return h.Review.Wait(waiting, caller(c), c.Param("id"), patience)
	})
	return reply(c, shadow, err)
}

func patienceOf(c echo.Context) (time.Duration, error) {
	patience, err := time.ParseDuration(cmp.Or(c.QueryParam("wait"), "0"))
	if err != nil {
		return 0, fault.New(fault.InvalidRequest, "wait must be a duration such as 30s")
	}
	return patience, nil
}

// AcceptShadow accepts some or all of a shadow's changes.
func (h *Handlers) AcceptShadow(c echo.Context) error {
	var verdict review.Verdict
	if err := readJSON(c, &verdict, strictly); err != nil {
		return err
	}
	shadow, err := h.Review.Accept(ctx(c), caller(c), c.Param("id"), verdict)
	return reply(c, shadow, err)
}

// RejectShadow rejects some or all of a shadow's changes.
func (h *Handlers) RejectShadow(c echo.Context) error {
	var verdict review.Verdict
	if err := readJSON(c, &verdict, strictly); err != nil {
		return err
	}
	shadow, err := h.Review.Reject(ctx(c), caller(c), c.Param("id"), verdict)
	return reply(c, shadow, err)
}
