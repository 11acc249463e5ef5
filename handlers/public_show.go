package handlers

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"stet/domain/fault"
	"stet/views"
)

// ShowPublicPage shows a page to anyone who has its public link. It is the same for those who are signed in.
func (h *Handlers) ShowPublicPage(c echo.Context) error {
	keepFromSearchEngines(c)
	page, err := h.Public.Page(ctx(c), c.Param("key"), c.Param("id"))
	if refusal := fault.From(err); refusal != nil {
		return renderStatus(c, http.StatusNotFound, views.NoPublicPage(refusal))
	} else if err != nil {
		return err
	}
	return render(c, views.PublicPage(page))
}

// ShowPublicFile serves a file of a public page. Browsers must ask again each time, so that revoking counts at once.
func (h *Handlers) ShowPublicFile(c echo.Context) error {
	keepFromSearchEngines(c)
	file, content, err := h.Public.File(ctx(c), c.Param("key"), c.Param("id"), c.Param("file"))
	if err != nil {
		return err
	}
	return serveFile(c, file, content, "private, no-cache")
}

func keepFromSearchEngines(c echo.Context) {
	c.Response().Header().Set("X-Robots-Tag", "noindex, nofollow")
}
