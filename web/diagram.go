package web

import (
	"crypto/rand"
	"fmt"
	"net/http"

	"github.com/labstack/echo/v4"

	"stet/static"
	"stet/views/route"
)

// diagramPolicy leaves Mermaid its styles, but no origin, no cookies and no network.
const diagramPolicy = "default-src 'none'; script-src 'nonce-%s'; style-src 'unsafe-inline'; img-src data:; font-src data:; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'self'; sandbox allow-scripts"

// serveDiagramFrame serves the frame in which the editor has diagrams drawn. It holds nothing of any workspace.
func serveDiagramFrame(c echo.Context) error {
	nonce := rand.Text()
	c.Response().Header().Set("Content-Security-Policy", fmt.Sprintf(diagramPolicy, nonce))
	return c.HTML(http.StatusOK, fmt.Sprintf(`<!doctype html><title>Diagrams</title><body><script nonce="%s" src="%s"></script>`,
		nonce, route.Asset.URL(static.Version, "diagram.js")))
}
