package web

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"unicode/utf8"

	"github.com/labstack/echo/v4"

	"stet/domain/fault"
	"stet/domain/workspace"
	"stet/handlers"
	"stet/views/route"
)

// maxBody leaves room for the longest Markdown that a page takes, escaped as JSON.
const maxBody = 24 << 20

// uploads are streamed to disk under a limit of their own.
var uploads = map[route.Route]bool{route.PageFiles: true, route.APIFiles: true, route.Imports: true, route.APIImports: true}

// contentPolicy lets only the site's own scripts and styles run, whatever a page holds.
const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self' data: https:; " +
	"connect-src 'self'; frame-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"

// guardRequests sets the headers that every reply needs, and refuses writes that another site's page sends.
func guardRequests(baseURL string) (echo.MiddlewareFunc, error) {
	origins := http.NewCrossOriginProtection()
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			header, request := c.Response().Header(), c.Request()
			header.Set("Content-Security-Policy", contentPolicy)
			header.Set("X-Content-Type-Options", "nosniff")
			header.Set("Referrer-Policy", "same-origin")
			header.Set("Cache-Control", "no-store")
			if origins.Check(request) != nil {
				return fault.New(fault.Forbidden, "a page of another site sent this request, so it was refused")
			}
			if uploads[route.Route(c.Path())] {
				return next(c)
			}
			if request.ContentLength > maxBody {
				return &http.MaxBytesError{Limit: maxBody}
			}
			request.Body = http.MaxBytesReader(c.Response(), request.Body, maxBody)
			return next(c)
		}
	}, origins.AddTrustedOrigin(baseURL)
}

func recoverPanics(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) (err error) {
		defer fault.Catch(&err)
		return next(c)
	}
}

// readForm refuses a form that cannot be read, which FormValue would give as empty fields.
func readForm(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		err := c.Request().ParseForm()
		if _, tooLong := errors.AsType[*http.MaxBytesError](err); tooLong {
			return err
		}
		if err != nil {
			return fault.New(fault.InvalidRequest, "the form cannot be read: %v", err)
		}
		for name, values := range c.Request().Form {
			if !utf8.ValidString(strings.Join(values, " ")) {
				return fault.New(fault.InvalidRequest, "%.40q is not valid UTF-8", name)
			}
		}
		return next(c)
	}
}

func needSession(h *handlers.Handlers) echo.MiddlewareFunc {
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			if err := handlers.Admit(c, h.Visitor(c)); err != nil {
				return err
			}
			return next(c)
		}
	}
}

func needToken(h *handlers.Handlers) echo.MiddlewareFunc {
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			header := c.Request().Header
			scheme, token, _ := strings.Cut(header.Get("Authorization"), " ")
			if !strings.EqualFold(scheme, "Bearer") {
				return fault.New(fault.Unauthorized, "send a token from `stet token add` in the header Authorization: Bearer TOKEN")
			}
			if err := handlers.Admit(c, func(ctx context.Context) (workspace.Caller, error) {
				return h.Workspace.ByToken(ctx, strings.TrimSpace(token), header.Get(handlers.WorkspaceHeader))
			}); err != nil {
				return err
			}
			return next(c)
		}
	}
}

func needTokenOrSession(h *handlers.Handlers) echo.MiddlewareFunc {
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		withToken, withSession := needToken(h)(next), needSession(h)(next)
		return func(c echo.Context) error {
			if handlers.HasToken(c) {
				return withToken(c)
			}
			return withSession(c)
		}
	}
}
