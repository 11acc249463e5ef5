// Package views owns the templ pages and fragments. They show what they are
// given, and make no queries.
//
// It may import the domain and static.
package views

import (
	"strings"
	"unicode/utf8"

	"github.com/a-h/templ"

	"stet/static"
	"stet/views/route"
)

func asset(path string) string { return route.Asset.URL(static.Version, path) }

// goTo makes a link that swaps the middle pane, and works without script too.
func goTo(url string) templ.Attributes {
	return templ.Attributes{"href": url, "hx-get": url, "hx-target": "#main", "hx-push-url": "true", "hx-sync": "#main:replace"}
}

// opens makes a button that shows a dialog.
func opens(url string) templ.Attributes {
	return templ.Attributes{"type": "button", "hx-get": url, "hx-target": "#dialog"}
}

// posts makes a button that acts, and leaves it to events to refresh what changed.
func posts(url string) templ.Attributes {
	return templ.Attributes{"type": "button", "hx-post": url, "hx-swap": "none"}
}

func initial(name string) string {
	first, _ := utf8.DecodeRuneInString(name)
	return strings.ToUpper(string(first))
}

func shortened(text string, length int) string {
	if runes := []rune(text); len(runes) > length {
		return string(runes[:length]) + "…"
	}
	return text
}
