package views

import (
	"fmt"
	"strings"

	"stet/domain/diff"
	"stet/domain/review"
)

// shadowSummary is a shadow in a line or two.
type shadowSummary struct {
	title, detail                       string
	waiting, accepted, rejected, undone int
}

func summary(shadow *review.Shadow) (s shadowSummary) {
	kinds := map[diff.Kind]int{}
	for _, c := range shadow.Changes {
		switch {
		case c.Undecided():
			s.waiting++
			kinds[c.Kind]++
		case c.Undone:
			s.undone++
		case c.Status == review.Accepted:
			s.accepted++
		default:
			s.rejected++
		}
	}
	var parts []string
	add := func(n int, word string, leads bool) {
		switch {
		case n == 0:
		case s.title == "" && leads:
			s.title = count(n, "change") + " " + word
		default:
			parts = append(parts, fmt.Sprintf("%d %s", n, word))
		}
	}
	switch {
	case shadow.Status() == review.Expired:
		add(s.waiting, "expired", true)
		s.waiting = 0
	case s.waiting == 1:
		add(1, "awaits review", true)
	default:
		add(s.waiting, "await review", true)
	}
	add(kinds[diff.Update], "edited", false)
	add(kinds[diff.Insert], "added", false)
	add(kinds[diff.Delete], "removed", false)
	add(kinds[diff.Move], "moved", false)
	add(s.accepted, "accepted", true)
	add(s.undone, "undone", true)
	add(s.rejected, "rejected", true)
	s.detail = strings.Join(parts, " · ")
	return s
}
