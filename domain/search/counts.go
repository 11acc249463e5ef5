package search

import (
	"context"
	"slices"
)

// counts says how much of each probe of a query each page has, on the scale of tokenList.
type counts struct {
	probes []string
	table  []uint8 // by page number, then by probe
}

func (s *Service) count(ctx context.Context, terms []term) (c counts, err error) {
	for _, t := range terms {
		c.probes = append(c.probes, t.probes...)
		if t.longer != "" {
			c.probes = append(c.probes, t.longer)
		}
	}
	if len(c.probes) == 0 {
		return c, nil
	}
	err = s.tokens.count(ctx, s.index, &c)
	return c, err
}

// note raises a page's count of one probe.
func (c *counts) note(row, probe, count int) {
	at := row/rowsPerPage*len(c.probes) + probe
	if end := at - probe + len(c.probes); end > len(c.table) {
		c.table = append(c.table, make([]uint8, end-len(c.table))...)
	}
	c.table[at] = max(c.table[at], uint8(min(count, 255)))
}

// of returns one page's counts, or nil if it has none.
func (c counts) of(number int) []uint8 {
	if end := (number + 1) * len(c.probes); end <= len(c.table) {
		return c.table[end-len(c.probes) : end]
	}
	return nil
}

// next reads a term's part off the front of a page's counts.
func (t term) next(page []uint8) (f fit, amount uint8, rest []uint8) {
	if page == nil {
		return absent, 0, nil
	}
	own, rest := page[:len(t.probes)], page[len(t.probes):]
	if amount = slices.Min(own); amount > 0 {
		f = whole
	}
	if t.longer == "" {
		return f, amount, rest
	}
	if f == absent && rest[0] > 0 && !slices.Contains(own[:len(own)-1], 0) {
		f, amount = begun, min(rest[0], 3)
	}
	return f, amount, rest[1:]
}
