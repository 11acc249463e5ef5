package doc_test

import (
	"testing"

	"stet/domain/doc/doctest"
)

func TestOnlyHTMLOfCommentsAloneIsAComment(t *testing.T) {
	for source, want := range map[string]bool{
		"<!-- a\nb -->": true, "<!-- a --> <!-- b -->": true, "<!-->": true,
		"<!-- a --> seen <!-- b -->": false, "<!-- a --><!-- open": false, "<div><!-- a -->": false, "`<!-- a -->`": false,
	} {
		if got := doctest.Page(t, source).Content[0].IsHTMLComment(); got != want {
			t.Errorf("%q: got %v", source, got)
		}
	}
}
