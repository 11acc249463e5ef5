package main

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

// row is one line of the table. Without samples, its work failed or gave a wrong result.
type row struct {
	work   string
	unit   string
	stet   samples
	peer   peer
	target target
}

// peer is measured in this run if it has samples. Otherwise its name is a stated baseline, figure included.
type peer struct {
	name    string
	samples samples
}

// target has one of its first four fields, unless the row only informs.
type target struct {
	atMost, atLeast float64
	ofPeer          float64 // at most this share of the peer's median
	zero            bool
	share           float64 // of the samples that must keep to it; by default half
}

func (r *row) add(ours, theirs samples) {
	r.stet, r.peer.samples = append(r.stet, ours...), append(r.peer.samples, theirs...)
}

func (r row) limit() float64 {
	if r.target.ofPeer > 0 {
		return r.target.ofPeer * r.peer.samples.median()
	}
	return cmp.Or(r.target.atMost, r.target.atLeast)
}

func (r row) judged() float64 { return r.stet.quantile(cmp.Or(r.target.share, 0.5)) }

func (r row) ratio() float64 { return r.stet.median() / r.peer.samples.median() }

func (r row) met() bool {
	if len(r.stet) == 0 {
		return false
	}
	if r.target.atLeast > 0 {
		return r.judged() >= r.limit()
	}
	return r.judged() <= r.limit()
}

func (r row) cells() []string {
	if len(r.stet) == 0 {
		return []string{r.work, "failed", "", "", "", "**no**"}
	}
	stet, other, ratio, goal := r.spread(r.stet), r.peer.name, "", "≤ "+r.amount(r.limit())
	if len(r.peer.samples) > 0 {
		other, ratio = other+": "+r.spread(r.peer.samples), fmt.Sprintf("%.2f×", r.ratio())
	}
	switch t := r.target; {
	case t == target{}:
		return []string{r.work, stet, other, ratio, "none", ""}
	case t.atLeast > 0:
		goal = "≥ " + r.amount(r.limit())
	case t.ofPeer > 0:
		goal = fmt.Sprintf("≤ %g×", t.ofPeer)
	case t.share > 0:
		which := fmt.Sprintf("p%g", 100*t.share)
		if t.share == 1 {
			which = "worst"
		}
		stet, goal = fmt.Sprintf("%s; %s %s", stet, which, r.amount(r.judged())), which+" "+goal
	}
	verdict := "**no**"
	if r.met() {
		verdict = "yes"
	}
	return []string{r.work, stet, other, ratio, goal, verdict}
}

func (r row) amount(value float64) string { return figure(value) + " " + r.unit }

func (r row) spread(s samples) string {
	if len(s) == 1 {
		return r.amount(s[0])
	}
	return fmt.Sprintf("%s (%s–%s)", r.amount(s.median()), figure(s.quantile(0.1)), figure(s.quantile(0.9)))
}

// figure keeps three digits, and all those of a whole part.
func figure(value float64) string {
	if value >= 100 {
		return strconv.FormatFloat(value, 'f', 0, 64)
	}
	return strconv.FormatFloat(value, 'g', 3, 64)
}

func thousands(n int) string { return message.NewPrinter(language.English).Sprint(n) }

func table(rows []row) string {
	var text strings.Builder
	text.WriteString("| Work | Stet: median (p10–p90) | Beside it | Ratio | Target | Met |\n| --- | --- | --- | --- | --- | --- |\n")
	met, targets := 0, 0
	for _, r := range rows {
		for _, cell := range r.cells() {
			text.WriteString("| " + strings.ReplaceAll(cell, "|", `\|`) + " ")
		}
		text.WriteString("|\n")
		if r.target == (target{}) && len(r.stet) > 0 {
			continue
		}
		if targets++; r.met() {
			met++
		}
	}
	fmt.Fprintf(&text, "\n%d of %d targets met\n", met, targets)
	return text.String()
}
