package handlers

import (
	"bytes"
	"cmp"
	"context"
	"iter"
	"time"

	"github.com/labstack/echo/v4"

	"stet/domain/assistant"
	"stet/views"
)

// frameTime spaces out the frames of a reply, each of which holds all of it so far.
const frameTime = 50 * time.Millisecond

// StreamRun sends a run's exchange again each time more has happened in it.
func (h *Handlers) StreamRun(c echo.Context) error {
	for _, err := range h.followRun(c, c.Param("id")) {
		if err != nil {
			return err
		}
		exchange, err := h.Assistant.Exchange(ctx(c), caller(c), c.Param("id"))
		if err != nil {
			return err
		}
		var fragment bytes.Buffer
		if err := views.Exchange(caller(c), exchange).Render(ctx(c), &fragment); err != nil {
			return err
		}
		if err := sendEvent(c, "", fragment.Bytes()); err != nil {
			return err
		}
		if exchange.Ended {
			break
		}
		if exchange.Run.UsesModel() {
			time.Sleep(frameTime)
		}
	}
	return sendEvent(c, "ended", nil)
}

// followRun yields a run's events for as long as the caller keeps their rights.
func (h *Handlers) followRun(c echo.Context, runID string) iter.Seq2[[]assistant.Event, error] {
	return func(yield func([]assistant.Event, error) bool) {
		open, cancel := context.WithCancel(ctx(c))
		defer cancel()
		admitted, watch := h.whileAdmitted(open, c)
		for events, err := range h.Assistant.Follow(admitted, caller(c), runID) {
			if !yield(events, cmp.Or(err, watch.Check(open))) {
				return
			}
		}
	}
}
