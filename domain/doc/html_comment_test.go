package doc_test

import (
	"testing"

	"stet/domain/doc/doctest"
)

func TestOnlyWhatMarkdownHidesIsAComment(t *testing.T) {
	for source, want := range map[string]bool{
		"<!-- a\nb -->": true, "<!-- a --> <!-- b -->": true, "<!-->": true, "[//]: # (a)": true, "<!-- a -->[b]: c": false,
		"<!-- a --> seen <!-- b -->": false, "<!-- a --><!-- open": false, "<div><!-- a -->": false, "`<!-- a -->`": false,
	} {
		if got := doctest.Page(t, source).Content[0].IsComment(); got != want {
			t.Errorf("%q: got %v", source, got)
		}
	}
}
