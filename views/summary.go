package views

import (
	"context"
	"strings"

	"stet/domain/diff"
	"stet/domain/review"
)

// shadowSummary is a shadow in a line or two.
type shadowSummary struct {
	title, detail                       string
	waiting, accepted, rejected, undone int
}

func summary(ctx context.Context, shadow *review.Shadow) (s shadowSummary) {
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
	// The first outcome that there is makes the title, and the others follow it in short.
	add := func(n int, title, short string) {
		switch {
		case n == 0:
		case s.title == "":
			s.title = title
		default:
			parts = append(parts, short)
		}
	}
	if shadow.Status() == review.Expired {
		add(s.waiting, tn(ctx, s.waiting, "%d change expired", "%d changes expired"), "")
		s.waiting = 0
	}
	add(s.waiting, tn(ctx, s.waiting, "%d change awaits review", "%d changes await review"), "")
	add(kinds[diff.Update], "", t(ctx, "%d edited", kinds[diff.Update]))
	add(kinds[diff.Insert], "", t(ctx, "%d added", kinds[diff.Insert]))
	add(kinds[diff.Delete], "", t(ctx, "%d removed", kinds[diff.Delete]))
	add(kinds[diff.Move], "", t(ctx, "%d moved", kinds[diff.Move]))
	add(s.accepted, tn(ctx, s.accepted, "%d change accepted", "%d changes accepted"), t(ctx, "%d accepted", s.accepted))
	add(s.undone, tn(ctx, s.undone, "%d change undone", "%d changes undone"), t(ctx, "%d undone", s.undone))
	add(s.rejected, tn(ctx, s.rejected, "%d change rejected", "%d changes rejected"), t(ctx, "%d rejected", s.rejected))
	s.detail = strings.Join(parts, " · ")
	return s
}
