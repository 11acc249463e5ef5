package views

import (
	"strings"

	"github.com/a-h/templ"

	"stet/domain/search"
)

// markedText is not a template, which would set spaces between the pieces of a word.
func markedText(pieces search.Marked) templ.Component {
	var markup strings.Builder
	for _, piece := range pieces {
		text := templ.EscapeString(piece.Text)
		if piece.Match {
			text = "<mark>" + text + "</mark>"
		}
		markup.WriteString(text)
	}
	return templ.Raw(markup.String())
}
