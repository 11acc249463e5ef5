package handlers

import (
	"github.com/labstack/echo/v4"

	"stet/domain/review"
	"stet/views"
)

// PreviewTurn shows what undoing a run, or redoing it, would do.
func (h *Handlers) PreviewTurn(redo bool) echo.HandlerFunc {
	return func(c echo.Context) error {
		turn := review.Turn{Redo: redo, DryRun: true}
		outcome, err := h.Review.Undo(ctx(c), caller(c), c.Param("id"), turn)
		if err != nil {
			return err
		}
		return render(c, views.TurnPreview(c.Param("id"), turn, outcome))
	}
}

// TurnRun undoes or redoes a run.
func (h *Handlers) TurnRun(redo bool) echo.HandlerFunc {
	return func(c echo.Context) error {
		turn := review.Turn{Redo: redo}
		outcome, err := h.Review.Undo(ctx(c), caller(c), c.Param("id"), turn)
		if err != nil {
			return err
		}
		reviewChanged(c)
		return render(c, views.TurnOutcome(turn, outcome))
	}
}
