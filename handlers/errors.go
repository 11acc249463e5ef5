package handlers

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
	"syscall"

	"github.com/labstack/echo/v4"

	"stet/domain/fault"
	"stet/domain/store"
	"stet/views"
	"stet/views/locale"
	"stet/views/route"
)

var statuses = map[fault.Code]int{
	fault.InvalidRequest:    http.StatusBadRequest,
	fault.Unauthorized:      http.StatusUnauthorized,
	fault.Forbidden:         http.StatusForbidden,
	fault.OperationDisabled: http.StatusForbidden,
	fault.OutOfScope:        http.StatusForbidden,
	fault.BlockLocked:       http.StatusForbidden,
	fault.NotFound:          http.StatusNotFound,
	fault.BlockNotFound:     http.StatusNotFound,
	fault.TextNotFound:      http.StatusNotFound,
	fault.AmbiguousMatch:    http.StatusConflict,
	fault.StaleVersion:      http.StatusConflict,
	fault.ShadowClosed:      http.StatusConflict,
	fault.TooLarge:          http.StatusRequestEntityTooLarge,
	fault.RateLimited:       http.StatusTooManyRequests,
	fault.NoModel:           http.StatusConflict,
	fault.ModelFailed:       http.StatusBadGateway,
}

// refused is the JSON of an error.
type refused struct {
	Error *fault.Error `json:"error"`
}

// Fail answers a request whose action returned an error, in the form that its caller reads.
func Fail(err error, c echo.Context) {
	request := c.Request()
	if errors.Is(err, context.Canceled) || errors.Is(err, syscall.EPIPE) || errors.Is(err, syscall.ECONNRESET) {
		return // the caller has gone
	}
	refusal, status := explain(err)
	if isFailure(status) {
		slog.Error("a request failed", "request", requestID(c), "method", request.Method, "route", c.Path(), "error", err)
	}
	said := *refusal
	said.Message = locale.Refusal(ctx(c), refusal)
	refusal = &said
	header := c.Response().Header()
	switch {
	case c.Response().Committed:
		return
	case wantsJSON(c):
		if status == http.StatusUnauthorized {
			header.Set("WWW-Authenticate", "Bearer")
		}
		err = replyStatus(c, status, refused{refusal})
	case wantsFragment(c):
		header.Set("HX-Retarget", "#notices")
		header.Set("HX-Reswap", "innerHTML")
		header.Set("HX-Push-Url", "false")
		err = renderStatus(c, status, views.Notice(refusal.Message, status == http.StatusUnauthorized))
	case status == http.StatusUnauthorized && request.Header.Get("Upgrade") == "":
		next := request.URL.RequestURI()
		if request.Method != http.MethodGet || next == route.Home.URL() {
			next = ""
		}
		err = c.Redirect(http.StatusSeeOther, route.SignIn.URL("next", next))
	default:
		err = renderStatus(c, status, views.Failure(status, refusal.Message, requestID(c)))
	}
	if err != nil {
		slog.Debug("an error could not be sent", "error", err)
	}
}

// isFailure tells what the server's admin must hear of from what only the caller must.
func isFailure(status int) bool {
	return status == http.StatusInternalServerError || status == http.StatusInsufficientStorage || status == http.StatusServiceUnavailable
}

func requestID(c echo.Context) string { return c.Response().Header().Get(echo.HeaderXRequestID) }

func explain(err error) (*fault.Error, int) {
	refusal := fault.From(err)
	if tooLong, ok := errors.AsType[*http.MaxBytesError](err); ok {
		refusal = fault.New(fault.TooLarge, "a request holds at most %d MiB; send less at once", tooLong.Limit>>20)
	}
	switch {
	case refusal != nil:
		return refusal, statuses[refusal.Code]
	case store.IsFull(err):
		return fault.New(fault.DiskFull, "the server's disk is full, so nothing was saved; try again once its admin has made room"), http.StatusInsufficientStorage
	case store.IsUnreachable(err):
		return fault.New("unavailable", "the server cannot reach its database; try again in a moment"), http.StatusServiceUnavailable
	case errors.Is(err, echo.ErrNotFound):
		return fault.New(fault.NotFound, "there is nothing at this address"), http.StatusNotFound
	case errors.Is(err, echo.ErrMethodNotAllowed):
		return fault.New(fault.InvalidRequest, "this address does not take that method"), http.StatusMethodNotAllowed
	}
	return fault.New("internal", "the server failed, and its log says why; try again"), http.StatusInternalServerError
}
