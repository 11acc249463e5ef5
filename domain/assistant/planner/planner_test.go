package planner

import (
	_ "embed"
	"fmt"
	"strings"
	"testing"
)

// The phrasings were written and labelled by a model.
//
//go:embed testdata/phrasings.txt
var phrasings string

var verbNames = strings.Fields(`- replace rename retitle insertAfter insertBefore addAtEnd addAtTop remove removeAll ` +
	`moveAfter moveBefore moveToEnd moveToTop changeTo turnInto split merge tag prioritise`)

// describe writes a request as the phrasings' labels do.
func describe(request Request) string {
	if request == nil {
		return "no"
	}
	var clauses []string
	for _, c := range request {
		clauses = append(clauses, strings.Join(strings.Fields(fmt.Sprint(verbNames[c.verb], " ", c.target, " ", c.text, " ", c.value)), " "))
	}
	return strings.Join(clauses, "; ")
}

func TestPhrasings(t *testing.T) {
	exact, taken, others := 0, 0, 0
	for line := range strings.Lines(phrasings) {
		label, request, found := strings.Cut(strings.TrimSpace(line), " | ")
		if !found || strings.HasPrefix(line, "#") {
			continue
		}
		label, selection := strings.CutPrefix(label, "* ")
		got := describe(Parse(request, selection))
		if label == "no" {
			others++
		} else {
			exact++
		}
		switch {
		case got == label && label != "no":
			taken++
		case got == "no" && label != "no":
			t.Logf("not taken: %s", request)
		case got != label:
			t.Errorf("%s: read as %q, want %q", request, got, label)
		}
	}
	t.Logf("took %d of %d exact requests, beside %d others", taken, exact, others)
	if exact+others < 200 || taken*100 < exact*95 {
		t.Error("want 95% of the exact requests, in 200 phrasings")
	}
}
