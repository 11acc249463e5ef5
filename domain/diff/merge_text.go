package diff

import (
	"slices"

	"stet/domain/doc"
)

// mergeText makes the edit from base to want in now, which has edits of its
// own. It fails if the two touch the same words.
func mergeText(base, want, now []*doc.Node) ([]*doc.Node, bool) {
	switch {
	case doc.EqualNodes(base, now):
		return want, true
	case doc.EqualNodes(base, want), doc.EqualNodes(want, now):
		return now, true
	}
	b, w, n := tokenize(base), tokenize(want), tokenize(now)
	wanted, made := tidy(hunks(b, w), b), hunks(b, n)
	if merged, ok := weave(b, side{w, wanted}, side{n, made}); ok {
		return merged, true
	}
	return weave(b, side{w, slideLeft(wanted, b, w)}, side{n, slideLeft(made, b, n)})
}

type side struct {
	*tokens
	hunks []hunk
}

func weave(base *tokens, want, now side) ([]*doc.Node, bool) {
	var merged []*doc.Node
	at := 0
	for len(want.hunks)+len(now.hunks) > 0 {
		next := &now
		switch both := len(want.hunks) > 0 && len(now.hunks) > 0; {
		case both && covers(now, want):
			want.hunks = want.hunks[1:]
		case both && covers(want, now):
			next, now.hunks = &want, now.hunks[1:]
		case len(now.hunks) == 0 || both && comesFirst(want.hunks[0], now.hunks[0]):
			next = &want
		}
		h := next.hunks[0]
		if h.Start < at {
			return nil, false
		}
		merged = next.appendNodes(base.appendNodes(merged, at, h.Start), h.ReplStart, h.ReplEnd)
		at, next.hunks = h.End, next.hunks[1:]
	}
	return doc.JoinText(base.appendNodes(merged, at, len(base.keys))), true
}

func comesFirst(a, b hunk) bool { return a.Start < b.Start || a.Start == b.Start && a.End < b.End }

// covers reports whether the next edit of a does all that the next of b does: it is
// the same, or it adds at the same place the same words and more before or behind them.
func covers(a, b side) bool {
	x, y := a.hunks[0], b.hunks[0]
	long, short := a.keys[x.ReplStart:x.ReplEnd], b.keys[y.ReplStart:y.ReplEnd]
	if x.Start != y.Start || x.End != y.End || len(long) < len(short) {
		return false
	}
	if x.Start < x.End {
		return slices.Equal(long, short)
	}
	return slices.Equal(long[:len(short)], short) || slices.Equal(long[len(long)-len(short):], short)
}
