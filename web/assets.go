package web

import (
	"net/http"
	"path"
	"strings"

	"github.com/labstack/echo/v4"

	"stet/static"
)

// The system's table of types varies, and a browser refuses a module of the wrong one.
var assetTypes = map[string]string{
	".js": "text/javascript; charset=utf-8", ".css": "text/css; charset=utf-8", ".svg": "image/svg+xml", ".woff2": "font/woff2",
}

func serveAsset(c echo.Context) error {
	asset, found := static.Find(c.Param("*"))
	if !found {
		return echo.ErrNotFound
	}
	header, kind := c.Response().Header(), assetTypes[path.Ext(c.Param("*"))]
	// A page from before an upgrade may still ask under the old version; it gets today's file, but must not keep it.
	if c.Param("version") == static.Version {
		header.Set("Cache-Control", "public, max-age=31536000, immutable")
	}
	header.Set("Vary", "Accept-Encoding")
	if kind == "font/woff2" || !strings.Contains(c.Request().Header.Get("Accept-Encoding"), "gzip") {
		return c.Blob(http.StatusOK, kind, asset.Plain())
	}
	header.Set("Content-Encoding", "gzip")
	return c.Blob(http.StatusOK, kind, asset.Gzipped())
}
