package handlers

import (
	"github.com/labstack/echo/v4"

	"stet/domain/review"
)

// GetRun returns a run's fact chain.
func (h *Handlers) GetRun(c echo.Context) error {
	facts, err := h.Assistant.Facts(ctx(c), caller(c), c.Param("id"))
	return reply(c, facts, err)
}

// TurnRunAPI undoes or redoes a run.
func (h *Handlers) TurnRunAPI(redo bool) echo.HandlerFunc {
	return func(c echo.Context) error {
		turn := review.Turn{Redo: redo, DryRun: c.QueryParams().Has("dry_run") && c.QueryParam("dry_run") != "false"}
		if err := readJSON(c, &turn, strictly); err != nil {
			return err
		}
		outcome, err := h.Review.Undo(ctx(c), caller(c), c.Param("id"), turn)
		return reply(c, outcome, err)
	}
}
