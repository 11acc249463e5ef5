package handlers

import (
	"bytes"
	"io"
	"net/http"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/labstack/echo/v4"

	"stet/domain/ops"
	"stet/views/route"
)

// HasToken reports whether a request carries a bearer token, valid or not.
func HasToken(c echo.Context) bool {
	scheme, _, _ := strings.Cut(c.Request().Header.Get("Authorization"), " ")
	return strings.EqualFold(scheme, "Bearer")
}

// wantsJSON reports whether the caller is a program or the editor's script, which cannot read a page or follow it to sign-in.
func wantsJSON(c echo.Context) bool {
	return isProgram(c) || c.Request().Header.Get("Accept") == "application/json"
}

func isProgram(c echo.Context) bool {
	path := c.Request().URL.Path
	return strings.HasPrefix(path, string(route.API)) || path == string(route.MCP) || HasToken(c)
}

// readText reads the request's body as it is.
func readText(c echo.Context) (string, error) {
	body, err := io.ReadAll(c.Request().Body)
	return string(body), err
}

// readJSON reads the request's body. An empty one counts as {}.
func readJSON(c echo.Context, into any, options ...json.Options) error {
	body, err := io.ReadAll(c.Request().Body)
	if err != nil {
		return err
	}
	if body = bytes.TrimSpace(bytes.TrimPrefix(body, []byte("\uFEFF"))); len(body) == 0 {
		body = []byte("{}")
	}
	return ops.Decode(body, into, options...)
}

// strictly refuses unknown fields, where a misspelt one could turn "these changes" into "all".
var strictly = json.RejectUnknownMembers(true)

func reply(c echo.Context, value any, err error) error {
	if err != nil {
		return err
	}
	return replyStatus(c, http.StatusOK, value)
}

func replyStatus(c echo.Context, status int, value any) error {
	// A message may quote a path or query, which need not be UTF-8.
	body, err := json.Marshal(value, jsontext.AllowInvalidUTF8(true))
	if err != nil {
		return err
	}
	return c.JSONBlob(status, append(body, '\n'))
}
