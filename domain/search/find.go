package search

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"stet/domain/store"
	"stet/domain/workspace"
)

// Result is a page that matches, with the block that matches best.
type Result struct {
	Page    workspace.Page
	Parent  string // the title of the page above, if the caller may read it
	Edited  store.Time
	Title   Marked
	BlockID string // empty if the page has no text
	Snippet Marked

	standing  standing
	closeness closeness
}

// ByTitle reports whether the title alone holds the whole query.
func (r Result) ByTitle() bool { return r.standing >= begunInTitle }

// Found is the answer to a query.
type Found struct {
	Results []Result
	More    bool // than the limit
	Behind  bool // pages were still waiting to be indexed
}

// finder is one query at work.
type finder struct {
	Query
	phrase  string // the whole query, folded
	terms   []term
	weights []float64
}

// Find returns the best of the pages that match and that the caller may read.
// With no text to look for, those edited last are the best.
func (s *Service) Find(ctx context.Context, caller workspace.Caller, q Query) (found Found, err error) {
	if err := q.check(); err != nil {
		return found, err
	}
	q.Limit = cmp.Or(q.Limit, DefaultLimit)
	f := &finder{Query: q, phrase: fold(q.Text), terms: termsOf(q.Text, q.AnyWord)}
	passes, err := s.filter(ctx, caller, q)
	if err != nil || len(f.terms) == 0 && strings.TrimSpace(q.Text) != "" {
		return found, err
	}
	if found.Behind, err = s.freshen(ctx, q.Patience); err != nil {
		return found, err
	}
	candidates, err := s.candidates(ctx, f, passes)
	if err != nil {
		return found, err
	}
	if found.Results, err = s.confirm(ctx, caller, f, candidates); err != nil {
		return found, err
	}
	if len(found.Results) > q.Limit {
		found.Results, found.More = found.Results[:q.Limit], true
	}
	if !q.AnyWord {
		// The index knows nothing of where words stand, so only now can those that stand together move up.
		slices.SortStableFunc(found.Results, func(a, b Result) int {
			if a.ByTitle() || b.ByTitle() {
				return cmp.Compare(b.standing, a.standing)
			}
			return cmp.Compare(b.closeness, a.closeness)
		})
	}
	return found, s.nameParents(ctx, caller, found.Results)
}

func (s *Service) candidates(ctx context.Context, f *finder, passes func(*entry) bool) ([]candidate, error) {
	counts, err := s.count(ctx, f.terms)
	if err != nil {
		return nil, err
	}
	entries := *s.listed.Load()
	f.weigh(entries, counts)
	candidates := make([]candidate, 0, len(entries))
	for _, e := range entries {
		if c, matches := f.rate(e, counts.of(e.number)); matches && passes(e) {
			candidates = append(candidates, c)
		}
	}
	slices.SortFunc(candidates, candidate.compare)
	return candidates, nil
}

// confirm goes down the candidates until it has one result more than the limit.
func (s *Service) confirm(ctx context.Context, caller workspace.Caller, f *finder, candidates []candidate) (results []Result, err error) {
	ids := make([]string, len(candidates))
	for i, c := range candidates {
		ids[i] = c.PageID
	}
	for page, err := range s.workspace.EachReadable(ctx, caller, ids, f.Limit+1) {
		if err != nil {
			return nil, err
		}
		candidates = candidates[slices.IndexFunc(candidates, func(c candidate) bool { return c.PageID == page.ID }):]
		c := candidates[0]
		base, changed, err := s.texts(ctx, c.entry)
		if err != nil {
			return nil, err
		}
		best, closeness, matches := f.bestBlock(c.entry, patched(base, changed))
		if !matches {
			continue
		}
		results = append(results, Result{
			Page: page, Edited: c.Edited, Title: f.mark(page.Name(), 2*workspace.MaxTitle),
			BlockID: best.id, Snippet: f.mark(best.text, snippetLength), standing: c.standing, closeness: closeness,
		})
		if len(results) > f.Limit {
			break
		}
	}
	return results, nil
}
