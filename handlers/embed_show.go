package handlers

import (
	"net/url"
	"strings"

	"github.com/labstack/echo/v4"

	excerpts "stet/domain/render"
	"stet/views"
)

// ShowEmbed renders what an embed's target names. An outside address is only read, never fetched.
func (h *Handlers) ShowEmbed(c echo.Context) error {
	target, label := c.QueryParam("target"), c.QueryParam("label")
	if address, err := url.Parse(target); err == nil && address.Host != "" && (address.Scheme == "http" || address.Scheme == "https") {
		if address.Host != h.PublicHost && address.Host != c.Request().Host || !strings.HasPrefix(address.Path, "/d/") {
			return render(c, views.LinkCard(address, label))
		}
		target = address.Path + "#" + address.EscapedFragment()
	}
	leads, err := h.Workspace.Follow(ctx(c), caller(c), c.QueryParam("page"), []string{target})
	if err != nil {
		return err
	}
	page := leads[target].Page
	if name, _, _ := strings.Cut(target, "#"); page.ID == "" {
		return render(c, views.MissingPage(name, label))
	}
	head, err := h.Live.Head(ctx(c), page.ID)
	if err != nil {
		return err
	}
	excerpt, found := excerpts.ExcerptOf(head.Page, leads[target].Fragment)
	if !found {
		return render(c, views.MissingBlock(page))
	}
	return render(c, views.EmbeddedPage(page, label, excerpt))
}
