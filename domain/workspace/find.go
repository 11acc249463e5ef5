package workspace

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// MaxFound is how many pages or members a search by name returns.
const MaxFound = 20

// FoundPage is a page as a picker lists it.
type FoundPage struct {
	ID     string `json:"id"`
	Title  string `json:"title"`
	Parent string `json:"parent"` // the title of the page above
	Exact  bool   `json:"exact"`  // the query is the whole title
}

// FindPages returns the caller's pages whose titles hold every word of the query: the closest first, then the newest.
func (s *Service) FindPages(ctx context.Context, caller Caller, query string) ([]FoundPage, error) {
	pages, err := selectPages(ctx, s.db, caller, `AND trashed_with = '' ORDER BY created_at DESC, id`)
	if err != nil {
		return nil, err
	}
	names := make(map[string]string, len(pages))
	for _, page := range pages {
		names[page.ID] = page.Name()
	}
	var found []FoundPage
	for _, page := range closest(pages, query, Page.Name) {
		found = append(found, FoundPage{page.ID, page.Name(), names[page.ParentID], folded(page.Title) == folded(query)})
	}
	return found, nil
}

// FindMembers is FindPages for the members of the caller's workspace, by name or email.
func (s *Service) FindMembers(ctx context.Context, caller Caller, query string) ([]Member, error) {
	members, err := s.Members(ctx, caller)
	return closest(members, query, func(m Member) string {
		mailbox, _, _ := strings.Cut(m.Email, "@")
		return m.Name + " " + mailbox
	}), err
}

// closest compares in Go because SQLite knows the case of ASCII letters only.
func closest[T any](all []T, query string, name func(T) string) []T {
	query = folded(query)
	words := strings.Fields(query)
	var whole, opening, within []T
	for _, one := range all {
		switch text := folded(name(one)); {
		case text == query:
			whole = append(whole, one)
		case strings.HasPrefix(text, query):
			opening = append(opening, one)
		case !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) }):
			within = append(within, one)
		}
	}
	if query != "" {
		slices.SortStableFunc(opening, func(a, b T) int { return cmp.Compare(len(name(a)), len(name(b))) })
	}
	found := slices.Concat(whole, opening, within)
	return found[:min(len(found), MaxFound)]
}

// folded evens out case, spacing and the width of letters.
func folded(text string) string {
	return strings.Join(strings.Fields(cases.Fold().String(norm.NFKC.String(text))), " ")
}
