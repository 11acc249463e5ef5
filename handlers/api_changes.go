package handlers

import (
	"context"

	"github.com/labstack/echo/v4"

	"stet/domain/transfer/feed"
)

// ListChanges returns the pages that have changed since a cursor, after waiting for one if asked to.
func (h *Handlers) ListChanges(c echo.Context) error {
	patience, err := patienceOf(c)
	if err != nil {
		return err
	}
	changes, err := waitAdmitted(h, c, func(waiting context.Context) (*feed.Changes, error) {
		return h.Feed.Since(waiting, caller(c), c.QueryParam("cursor"), patience)
	})
	return reply(c, changes, err)
}
