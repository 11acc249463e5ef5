package markdown_test

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

var specExample = regexp.MustCompile("(?ms)^`{32} example\n(.*?)^\\.\n(.*?)^`{32}$")

func TestCommonMarkExamplesKeepTheirMeaning(t *testing.T) {
	spec, err := os.ReadFile("../../web/node_modules/commonmark-spec/spec.txt")
	if err != nil {
		t.Skip("the examples come with the browser project's packages; run make test")
	}
	examples := specExample.FindAllStringSubmatch(strings.ReplaceAll(string(spec), "→", "\t"), -1)
	kept, keptNesting := 0, 0
	for i, example := range examples {
		exported := stableExport(t, example[1])
		got, want := commonMark.html(t, exported), example[2]
		if meaning(got, true) == meaning(want, true) {
			keptNesting++
		}
		if meaning(got, false) == meaning(want, false) {
			kept++
		} else {
			t.Logf("example %d: %q became %q", i+1, example[1], exported)
		}
	}
	t.Logf("%d of %d keep their meaning; %d also keep how their marks nest", kept, len(examples), keptNesting)
	if len(examples) != 652 || kept < 640 {
		t.Errorf("%d of %d examples keep their meaning, want 640 of 652", kept, len(examples))
	}
}
