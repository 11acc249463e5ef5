// Package views owns the templ pages and fragments. They show what they are
// given, and make no queries.
//
// It may import the domain and static.
package views

import (
	_ "embed"
	"fmt"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/a-h/templ"

	"stet/domain/store"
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

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

func initial(name string) string {
	first, _ := utf8.DecodeRuneInString(name)
	return strings.ToUpper(string(first))
}

// sentence makes a domain's message, which may be quoted within another, stand alone.
func sentence(text string) string {
	if text == "" {
		return ""
	}
	_, size := utf8.DecodeRuneInString(text)
	return initial(text) + strings.TrimSuffix(text[size:], ".") + "."
}

func shortened(text string, length int) string {
	if runes := []rune(text); len(runes) > length {
		return string(runes[:length]) + "…"
	}
	return text
}

func ago(moment store.Time) string {
	switch age := time.Since(moment.Time()); {
	case age < time.Minute:
		return "just now"
	case age < time.Hour:
		return count(int(age.Minutes()), "minute") + " ago"
	case age < 48*time.Hour:
		return count(int(age.Hours()), "hour") + " ago"
	case age < 30*24*time.Hour:
		return count(int(age.Hours()/24), "day") + " ago"
	}
	return "on " + moment.Time().Format("2 Jan 2006")
}

func onBehalf(agent, member string) string { return agent + ", for " + member }

// Guide is the Markdown of a new workspace's first page.
//
//go:embed guide.md
var Guide string
