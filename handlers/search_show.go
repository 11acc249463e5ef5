package handlers

import (
	"time"

	"github.com/labstack/echo/v4"

	"stet/domain/search"
	"stet/views"
)

// searchPatience is short, as a person would sooner see most results now.
const searchPatience = time.Second

// ShowSearch shows the results of a query, with its filters.
func (h *Handlers) ShowSearch(c echo.Context) (err error) {
	s := views.Search{Query: search.Query{
		Text: c.QueryParam("q"), Limit: number(c, "limit"), Patience: searchPatience,
		Tag: c.QueryParam("tag"), AuthorID: c.QueryParam("author"), Under: c.QueryParam("under"),
		EditedAfter: c.QueryParam("after"), EditedBefore: c.QueryParam("before"),
	}}
	if s.Found, err = h.Search.Find(ctx(c), caller(c), s.Query); err != nil {
		return err
	}
	if s.Members, err = h.Workspace.Members(ctx(c), caller(c)); err != nil {
		return err
	}
	if s.Places, err = h.Search.Places(ctx(c), caller(c), s.Query.Under); err != nil {
		return err
	}
	return h.show(c, views.SearchView(s))
}
