package locale

import (
	"cmp"
	"context"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"stet/domain/fault"
)

var verb = regexp.MustCompile(`%(\[\d\])?[.\d]*[a-z]`)

var printedAs = map[byte]string{'q': `"(.*?)"`, 'd': `(-?\d+)`}

type pattern struct {
	format string
	verbs  []string
	parts  []string // between the verbs
	filled func() *regexp.Regexp
}

// isVague reports a format of so few words that it would match what it did not make.
func (p pattern) isVague() bool { return len(strings.Join(p.parts, "")) < 11 }

// patterns recognise filled-in formats, the longest first.
var patterns = sync.OnceValue(func() (all []pattern) {
	for _, format := range slices.SortedFunc(maps.Keys(Chinese.words), func(a, b string) int { return cmp.Or(len(b)-len(a), cmp.Compare(a, b)) }) {
		p := pattern{format: format, verbs: verb.FindAllString(format, -1), parts: verb.Split(format, -1)}
		p.filled = sync.OnceValue(func() *regexp.Regexp {
			filled := []string{regexp.QuoteMeta(p.parts[0])}
			for i, v := range p.verbs {
				filled = append(filled, cmp.Or(printedAs[v[len(v)-1]], "(.*?)"), regexp.QuoteMeta(p.parts[i+1]))
			}
			return regexp.MustCompile("(?s)^" + strings.Join(filled, "") + "$")
		})
		if len(p.verbs) > 0 {
			all = append(all, p)
		}
	}
	return all
})

// Stored translates a message that was kept in English, such as why a run failed. One that it does not know stays as it is.
func Stored(ctx context.Context, text string) string {
	if l := Of(ctx); l != English {
		return l.recognised(text, maxNesting, false)
	}
	return text
}

// maxNesting is how deep messages are looked for within one another.
const maxNesting = 4

// recognised translates a message, or with isPlace what fault.Within put before one.
func (l *Language) recognised(text string, nesting int, isPlace bool) string {
	if translation, known := l.words[text]; known || nesting == 0 {
		return cmp.Or(translation, text)
	}
	if place, rest, found := strings.Cut(text, ": "); found {
		where, said := l.recognised(place, 1, true), l.recognised(rest, nesting-1, false)
		if said != rest && (where != place || !strings.Contains(place, " ")) {
			return l.printer.Sprintf("%s: %s", where, said)
		}
	}
	for _, p := range patterns() {
		if p.isVague() && (!isPlace || p.parts[0] == "") || slices.ContainsFunc(p.parts, func(part string) bool { return !strings.Contains(text, part) }) {
			continue
		}
		if match := p.filled().FindStringSubmatch(text); match != nil {
			args := make([]any, len(p.verbs))
			for i, arg := range match[1:] {
				// What stands in quotes is a person's own.
				if args[i] = arg; !strings.HasSuffix(p.verbs[i], "q") || arg == fault.Untitled {
					args[i] = l.recognised(arg, nesting-1, false)
				}
			}
			return l.printer.Sprintf(verb.ReplaceAllString(cmp.Or(l.words[p.format], p.format), "%${1}s"), args...)
		}
	}
	return text
}
