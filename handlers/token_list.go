package handlers

import (
	"github.com/labstack/echo/v4"

	"stet/views"
)

// ListTokens shows the member's agents and tokens.
func (h *Handlers) ListTokens(c echo.Context) error { return h.showAgents(c, "") }

// showAgents takes the secret of a token that was just made, if one was.
func (h *Handlers) showAgents(c echo.Context, secret string) (err error) {
	a := views.Agents{Caller: caller(c), BaseURL: h.BaseURL, Secret: secret}
	if a.Assistant, err = h.Workspace.Assistant(ctx(c), a.Caller); err != nil {
		return err
	}
	if a.Tokens, err = h.Workspace.Tokens(ctx(c), a.Caller.Member); err != nil {
		return err
	}
	return h.show(c, views.AgentSettings(a))
}
