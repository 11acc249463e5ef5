package highlight_test

import (
	"context"
	"strings"
	"testing"

	"stet/domain/doc"
	"stet/domain/render/highlight"
)

func TestRangesAreOrderedAndWithinTheSource(t *testing.T) {
	source := "# 标题 😀\r\n<a href=\"x\">if (n > 1) { return 'y' } -- z /* open"
	for _, language := range []string{"go", "sql", "html", "php", "markdown", "yaml", "shell", "json", "diff", "jinja"} {
		tokens, err := highlight.Tokens(t.Context(), language, source)
		if err != nil {
			t.Fatal(err)
		}
		end := 0
		for _, token := range tokens {
			if token.From < end || token.To <= token.From || token.To > doc.TextSize(source) {
				t.Errorf("%s: %+v follows %d", language, token, end)
			}
			end = token.To
		}
	}
}

func TestALanguageIsNamedByAliasOrExtensionInAnyCase(t *testing.T) {
	for info, coloured := range map[string]bool{"python": true, "Python": true, "pyw": true, "{.py .input}": true, "dataview": false, "": false} {
		if tokens, _ := highlight.Tokens(t.Context(), info, "import os"); len(tokens) > 0 != coloured {
			t.Errorf("%q gives %v", info, tokens)
		}
	}
}

func TestAnEndedContextStopsTheWork(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if tokens, err := highlight.Tokens(ctx, "go", strings.Repeat("var a\n", 1000)); len(tokens) > 0 || err != nil {
		t.Errorf("got %d tokens and %v", len(tokens), err)
	}
	if tokens, _ := highlight.Tokens(t.Context(), "go", "var a"); len(tokens) != 1 {
		t.Errorf("afterwards got %v", tokens)
	}
}
