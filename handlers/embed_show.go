package handlers

import (
	"net/url"
	"strings"

	"github.com/labstack/echo/v4"

	"stet/domain/fault"
	excerpts "stet/domain/render"
	"stet/domain/workspace"
	"stet/views"
)

// ShowEmbed renders what an embed's target names. An outside address is only read, never fetched.
func (h *Handlers) ShowEmbed(c echo.Context) error {
	target, label := c.QueryParam("target"), c.QueryParam("label")
	if address, err := url.Parse(target); err == nil && address.Host != "" && (address.Scheme == "http" || address.Scheme == "https") {
		if address.Host != h.PublicHost && address.Host != c.Request().Host || !strings.HasPrefix(address.Path, "/d/") {
			return render(c, views.LinkCard(address, label))
		}
		target = address.Path + "#" + address.Fragment
	}
	name, fragment := excerpts.SplitTarget(target)
	page, err := h.embeddedPage(c, name)
	if fault.From(err) != nil {
		return render(c, views.MissingPage(name, label))
	}
	if err != nil {
		return err
	}
	head, err := h.Live.Head(ctx(c), page.ID)
	if err != nil {
		return err
	}
	excerpt, found := excerpts.ExcerptOf(head.Page, fragment)
	if !found {
		return render(c, views.MissingBlock(page))
	}
	return render(c, views.EmbeddedPage(page, label, excerpt))
}

// embeddedPage finds a page by its address or its title. No name means the page that asks.
func (h *Handlers) embeddedPage(c echo.Context, name string) (workspace.Page, error) {
	if name == "" {
		return h.Workspace.Page(ctx(c), caller(c), c.QueryParam("page"))
	}
	if id, isAddress := strings.CutPrefix(name, "/d/"); isAddress {
		return h.Workspace.Page(ctx(c), caller(c), id)
	}
	return h.Workspace.PageCalled(ctx(c), caller(c), name)
}
