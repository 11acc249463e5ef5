package handlers

import (
	"github.com/labstack/echo/v4"

	"stet/domain/search"
	"stet/views"
)

const pickedResults = 8

// PickResults lists the best results for what has been typed into the search box.
func (h *Handlers) PickResults(c echo.Context) error {
	found, err := h.Search.Find(ctx(c), caller(c), search.Query{Text: c.QueryParam("q"), Limit: pickedResults, Patience: searchPatience})
	type result struct {
		URL     string        `json:"url"`
		Title   search.Marked `json:"title"`
		Icon    string        `json:"icon"`
		Parent  string        `json:"parent"`
		Snippet search.Marked `json:"snippet"`
	}
	results := make([]result, len(found.Results))
	for i, r := range found.Results {
		results[i] = result{views.ResultURL(r), views.ResultTitle(ctx(c), r), r.Page.Icon, r.Parent, r.Snippet}
	}
	return reply(c, results, err)
}
