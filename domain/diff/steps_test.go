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
	for _, source := range []string{"```\n" + code.String(), strings.Repeat("|call", 2000) + "\n" + strings.Repeat("|-", 2000)} {
		before, after := doctest.Page(t, source), doctest.Page(t, strings.ReplaceAll(source, "call", "run"))
		steps := diff.Steps(before, after)
		if made, err := steps.Apply(before); err != nil || !made.Equal(after) || len(steps) > 128 {
			t.Errorf("%.20q: %d steps, %v", source, len(steps), err)
		}
	}
}
