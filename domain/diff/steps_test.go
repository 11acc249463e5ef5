package diff_test

import (
	"fmt"
	"strings"
	"testing"

	"stet/domain/diff"
	"stet/domain/doc/doctest"
)

func TestABlockWithManyEditsTakesFewSteps(t *testing.T) {
	var code strings.Builder
	for i := range 2000 {
		fmt.Fprintf(&code, "call(%d)%s\n", i, strings.Repeat(" ", i%7))
	}
	for _, source := range []string{
		"```\n" + code.String(), strings.Repeat("|call", 2000) + "\n" + strings.Repeat("|-", 2000),
		"|a|\n|-|\n" + strings.Repeat("|call|\n", 2000) + "|z|", "- a\n" + strings.Repeat("  - call\n", 2000),
	} {
		before, after := doctest.Page(t, source), doctest.Page(t, strings.ReplaceAll(source, "call", "run"))
		steps := diff.Steps(before, after)
		if made, err := steps.Apply(before); err != nil || !made.Equal(after) || len(steps) > 128 {
			t.Errorf("%.20q: %d steps, %v", source, len(steps), err)
		}
	}
}

func TestManyIDsAreRepairedInFewSteps(t *testing.T) {
	source := "Top\n\n- a\n" + strings.Repeat("  - b\n", 2000) + "\n|c|\n|-|\n" + strings.Repeat("|d|\n", 2000)
	page := doctest.Page(t, source).WithNewIDs(func() string { return "same" })
	repairs := diff.RepairIDs(page, doctest.IDs("n"))
	made, err := repairs.Apply(page)
	if err != nil || len(repairs) > 128 || len(made.BadIDs()) > 0 || made.Content[0].ID() != "same" || made.PlainText() != page.PlainText() {
		t.Errorf("%d steps, %v", len(repairs), err)
	}
}
