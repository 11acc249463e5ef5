package web

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/labstack/echo/v4"

	"stet/domain/store"
	"stet/handlers"
	"stet/views/route"
)

// abandonedAfter is how often servers look for work that one of them died in.
const abandonedAfter = 3 * time.Second

// catchUp lets a request see every write that was answered before it, whichever server answered. So sessions need not be sticky.
func catchUp(db *store.DB) echo.MiddlewareFunc {
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			if c.Path() != string(route.Asset) {
				if err := db.CatchUp(c.Request().Context()); err != nil {
					return err
				}
			}
			return next(c)
		}
	}
}

// endAbandoned ends the runs and imports of a server that has died: this one before it started, or another at any time.
func endAbandoned(db *store.DB, h *handlers.Handlers) {
	end := func(ctx context.Context) error {
		return errors.Join(h.Review.EndGenerating(ctx), h.Imports.MarkInterrupted(ctx))
	}
	// A full disk must not keep people from reading. The shadows then open by their own clocks.
	if err := end(h.Serving); err != nil {
		slog.Error("interrupted runs and imports could not be ended", "error", err)
	}
	if db.Shared() {
		go db.Every(h.Serving, "end abandoned work", abandonedAfter, end)
	}
}
