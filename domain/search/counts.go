package search

import (
	"context"
	"encoding/binary"
	"slices"
	"strconv"
	"strings"

	"stet/domain/store"
)

// counts says how much of each probe of a query each page has, on the scale of tokenList.
type counts struct {
	probes []string
	table  []uint8 // by page number, then by probe
}

// count asks the index about all probes at once, and for one row in all: stepping
// through ten thousand from Go would take longer than finding them.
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
	type found struct {
		rows    string
		info    []byte
		lastRow int
	}
	// The LIMIT keeps SQLite from moving matchinfo into the aggregate, where it cannot run.
	f, err := store.One(ctx, s.index, nil, func(f *found) []any { return []any{&f.rows, &f.info, &f.lastRow} }, `
		SELECT COALESCE(group_concat(docid, ' '), ''), CAST(group_concat(info, '') AS BLOB), COALESCE(MAX(docid), 0)
		FROM (SELECT docid, matchinfo(tokens, 'y') AS info FROM tokens WHERE tokens MATCH ? LIMIT -1 OFFSET 0)`,
		strings.Join(c.probes, " OR "))
	if err != nil {
		return c, err
	}
	c.table = make([]uint8, (f.lastRow/rowsPerPage+1)*len(c.probes))
	for text := range strings.FieldsSeq(f.rows) {
		row, err := strconv.Atoi(text)
		if err != nil {
			return c, err
		}
		page := c.of(row / rowsPerPage)
		for i := range page {
			page[i], f.info = max(page[i], uint8(min(binary.NativeEndian.Uint32(f.info), 255))), f.info[4:]
		}
	}
	return c, nil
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
