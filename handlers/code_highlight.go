package handlers

import (
	"context"
	"time"

	"github.com/labstack/echo/v4"

	"stet/domain/render/highlight"
)

const highlightTime = 2 * time.Second

// HighlightCode answers with the coloured ranges of the code in the request's body.
func (h *Handlers) HighlightCode(c echo.Context) error {
	source, err := readText(c)
	if err != nil {
		return err
	}
	limited, cancel := context.WithTimeout(ctx(c), highlightTime)
	defer cancel()
	tokens, err := highlight.Tokens(limited, c.QueryParam("language"), source)
	return reply(c, tokens, err)
}

// ListLanguages lists what a code block's picker offers.
func (h *Handlers) ListLanguages(c echo.Context) error { return reply(c, highlight.Languages(), nil) }
