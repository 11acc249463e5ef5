// Package handlers owns the actions of the site, one a file: each reads a
// request, calls the domain, and renders HTML, JSON or a stream.
//
// It may import views and the domain.
package handlers

import (
	"cmp"
	"context"
	"strconv"

	"github.com/labstack/echo/v4"

	"stet/domain/assistant"
	"stet/domain/comment"
	"stet/domain/live"
	"stet/domain/llm"
	"stet/domain/ops"
	"stet/domain/public"
	"stet/domain/review"
	"stet/domain/search"
	"stet/domain/sso"
	"stet/domain/transfer"
	"stet/domain/transfer/export"
	"stet/domain/transfer/feed"
	"stet/domain/workspace"
	"stet/views"
)

// Handlers holds what the actions need.
type Handlers struct {
	Workspace *workspace.Service
	Live      *live.Service
	Search    *search.Service
	Comments  *comment.Service
	Review    *review.Service
	Executor  *ops.Executor
	Export    *export.Service
	Feed      *feed.Feed
	Public    *public.Service
	Imports   *transfer.Service
	Models    *llm.Service
	Assistant *assistant.Service
	Cookies   Cookies
	Provider  *sso.Provider // nil without single sign-on
	// SetUpKey is the secret in the link that makes the first member.
	SetUpKey string
	// BaseURL is the address that people use.
	BaseURL string
	// PublicHost is the host of the base URL, from which sockets are accepted whatever a proxy calls this server.
	PublicHost string
	// Serving ends when the server begins to stop, and with it every request that only waits.
	Serving context.Context
}

const callerKey = "caller"

// SetCaller records who a request is from.
func SetCaller(c echo.Context, who workspace.Caller) { c.Set(callerKey, who) }

func caller(c echo.Context) workspace.Caller {
	who, _ := c.Get(callerKey).(workspace.Caller)
	return who
}

// MemberID is who a request is from, or nothing before it has been admitted.
func MemberID(c echo.Context) string { return caller(c).Member.ID }

func ctx(c echo.Context) context.Context { return c.Request().Context() }

// number reads a count from the path or the query. Anything else is 0, as if it had been left out.
func number(c echo.Context, name string) int {
	n, _ := strconv.Atoi(cmp.Or(c.Param(name), c.QueryParam(name)))
	return max(n, 0)
}

// listLimit is how many pages a list that has "Show more" is asked for.
func listLimit(c echo.Context) int {
	return min(cmp.Or(number(c, "limit"), views.ListStep), views.MaxList)
}

// whileServing is the context of a request that would otherwise keep the server from stopping.
func (h *Handlers) whileServing(c echo.Context) (context.Context, context.CancelFunc) {
	waiting, cancel := context.WithCancel(ctx(c))
	stop := context.AfterFunc(h.Serving, cancel)
	return waiting, func() { stop(); cancel() }
}

// execute runs an operation for the caller.
func (h *Handlers) execute(c echo.Context, operation string, params any) (any, error) {
	return h.Executor.Execute(ctx(c), caller(c), ops.NewCall(operation, params), nil)
}
