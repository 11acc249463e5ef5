package ops

import (
	"strings"
	"time"

	"stet/domain/fault"
	"stet/domain/search"
)

// searchPatience is long, as a program would sooner wait than miss a page that it has just imported.
const searchPatience = 20 * time.Second

// SearchDocuments holds the parameters of search_documents.
type SearchDocuments struct {
	Query        string `json:"query" jsonschema:"Words that a page must all hold, in any language, up to 256 characters. There are no operators."`
	Limit        int    `json:"limit,omitzero" jsonschema:"How many pages, up to 200. By default 20."`
	AnyWord      bool   `json:"any_word,omitzero" jsonschema:"One of the words is enough. Use it when the query is a whole question."`
	Tag          string `json:"tag,omitempty" jsonschema:"Only pages with a block that has this tag."`
	AuthorID     string `json:"author_id,omitempty" jsonschema:"Only pages that this member has written on."`
	EditedAfter  string `json:"edited_after,omitempty" jsonschema:"Only pages last edited on or after this day, such as 2026-03-31."`
	EditedBefore string `json:"edited_before,omitempty" jsonschema:"Only pages last edited on or before this day."`
	UnderID      string `json:"under_id,omitempty" jsonschema:"Only this page and those anywhere below it."`
}

// SearchResults is what search_documents returns.
type SearchResults struct {
	Results    []SearchResult `json:"results"`
	More       bool           `json:"more"`
	Incomplete bool           `json:"incomplete,omitzero"`
}

// SearchResult is a page with the block that matches best.
type SearchResult struct {
	DocumentID string `json:"document_id"`
	Title      string `json:"title"`
	BlockID    string `json:"block_id"`
	Snippet    string `json:"snippet"`
}

var searchDocuments = reads("search_documents", "Find pages by their titles and text, the best first, each with its best block and a snippet.",
	func(c *call, p SearchDocuments) (*SearchResults, error) {
		if strings.TrimSpace(p.Query+p.Tag+p.AuthorID+p.EditedAfter+p.EditedBefore+p.UnderID) == "" {
			return nil, fault.New(fault.InvalidRequest, "query is empty; give words to look for, or a filter")
		}
		found, err := c.search.Find(c.ctx, c.caller, search.Query{
			Text: p.Query, AnyWord: p.AnyWord, Limit: p.Limit, Patience: searchPatience,
			Tag: p.Tag, AuthorID: p.AuthorID, EditedAfter: p.EditedAfter, EditedBefore: p.EditedBefore, Under: p.UnderID,
		})
		reply := &SearchResults{More: found.More, Incomplete: found.Behind}
		for _, r := range found.Results {
			reply.Results = append(reply.Results, SearchResult{r.Page.ID, r.Page.Title, r.BlockID, r.Snippet.String()})
		}
		return reply, err
	})
