package workspace

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"stet/domain/store"
)

// MaxFound is how many pages or members a search by name returns.
const MaxFound = 20

// FoundPage is a page as a picker lists it.
type FoundPage struct {
	ID     string `json:"id"`
	Title  string `json:"title"`
	Icon   string `json:"icon,omitempty"`
	Parent string `json:"parent"` // the title of the page above
	Exact  bool   `json:"exact"`  // the query is the whole title
}

// FindPages returns the caller's pages whose titles hold every word of the query: the closest first, then the newest.
func (s *Service) FindPages(ctx context.Context, caller Caller, query string) ([]FoundPage, error) {
	return s.findPages(ctx, caller, query, nil)
}

func (s *Service) findPages(ctx context.Context, caller Caller, query string, barred []string) (found []FoundPage, err error) {
	pages, err := s.titled(ctx, caller, folded(query), append([]string{}, barred...))
	if err != nil {
		return nil, err
	}
	var parentIDs []string
	for _, page := range pages {
		parentIDs = append(parentIDs, page.ParentID)
	}
	parents, err := s.Readable(ctx, caller, parentIDs)
	for _, page := range pages {
		found = append(found, FoundPage{page.ID, page.Title, page.Icon, parents[page.ParentID].Title, folded(page.Title) == folded(query)})
	}
	return found, err
}

func (s *Service) titled(ctx context.Context, caller Caller, query string, barred []string) ([]Page, error) {
	if query == "" {
		return selectPages(ctx, s.db, caller, `AND trashed_with = '' AND id NOT IN (SELECT value FROM json_each(?)) ORDER BY created_at DESC, id DESC LIMIT ?`,
			store.JSON(barred), MaxFound)
	}
	// LIKE only narrows, so a word's start will do, its wildcards need no escape, and one stands in for the escape itself.
	word, _, _ := strings.Cut(fmt.Sprintf("%.100s", query), " ")
	named, err := store.All(ctx, s.db, func(n *naming) []any { return []any{&n.pageID, &n.name} }, `
		SELECT page_id, name FROM page_names
		WHERE workspace_id = ? AND left_at = 0 AND name LIKE ? AND page_id NOT IN (SELECT value FROM json_each(?)) ORDER BY id DESC`,
		caller.Workspace.ID, "%"+strings.ReplaceAll(word, `\`, "_")+"%", store.JSON(barred))
	if err != nil {
		return nil, err
	}
	var ids []string
	for _, n := range closest(named, query, func(n naming) string { return n.name }) {
		ids = append(ids, n.pageID)
	}
	return s.FirstReadable(ctx, caller, ids, MaxFound)
}

// FindMembers is FindPages for the members of the caller's workspace, by name or email.
func (s *Service) FindMembers(ctx context.Context, caller Caller, query string) ([]Member, error) {
	members, err := s.Members(ctx, caller)
	members = closest(members, query, func(m Member) string {
		mailbox, _, _ := strings.Cut(m.Email, "@")
		return folded(m.Name + " " + mailbox)
	})
	return members[:min(len(members), MaxFound)], err
}

// closest takes folded names. It compares in Go because SQLite knows the case of ASCII letters only.
func closest[T any](all []T, query string, name func(T) string) []T {
	query = folded(query)
	words := strings.Fields(query)
	var whole, opening, within []T
	for _, one := range all {
		switch text := name(one); {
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
	return slices.Concat(whole, opening, within)
}

// folded evens out case, spacing and the width of letters.
func folded(text string) string {
	return strings.Join(strings.Fields(cases.Fold().String(norm.NFKC.String(text))), " ")
}
