package handlers

import (
	"strings"

	"github.com/labstack/echo/v4"

	"stet/domain/doc"
	"stet/domain/markdown"
)

// ParseMarkdown answers with the nodes of pasted Markdown: blocks or, if asked, the content of one line.
func (h *Handlers) ParseMarkdown(c echo.Context) error {
	source, err := readText(c)
	if err != nil {
		return err
	}
	var nodes []*doc.Node
	switch {
	case c.QueryParam("as") == "inline":
		nodes, err = markdown.ParseInline(source)
	case strings.HasPrefix(source, "---"): // only a whole page has front matter
		var page *doc.Node
		if page, err = markdown.Parse(source); err == nil {
			nodes = page.Content
		}
	default:
		nodes, err = markdown.ParseBlocks(source)
	}
	return reply(c, nodes, err)
}
