package locale

import (
	"cmp"
	"context"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
)

var verb = regexp.MustCompile(`%(\[\d\])?[.\d]*[a-z]`)

var printedAs = map[byte]string{'q': `"(.*?)"`, 'd': `(\d+)`}

type pattern struct {
	format string
	filled *regexp.Regexp
}

// patterns recognise filled-in formats, the longest first. A format of few words would match what it did not make.
var patterns = sync.OnceValue(func() (all []pattern) {
	const fewestLetters = 12
	formats := slices.SortedFunc(maps.Keys(Chinese.words), func(a, b string) int { return cmp.Or(len(b)-len(a), cmp.Compare(a, b)) })
	for _, format := range formats {
		if parts := verb.Split(format, -1); len(parts) > 1 && len(strings.Join(parts, "")) >= fewestLetters {
			filled := []string{regexp.QuoteMeta(parts[0])}
			for i, v := range verb.FindAllString(format, -1) {
				filled = append(filled, cmp.Or(printedAs[v[len(v)-1]], "(.*?)"), regexp.QuoteMeta(parts[i+1]))
			}
			all = append(all, pattern{format, regexp.MustCompile("(?s)^" + strings.Join(filled, "") + "$")})
		}
	}
	return all
})

// Stored translates a message that was kept in English, such as why a run failed. One that it does not know stays as it is.
func Stored(ctx context.Context, text string) string {
	l := Of(ctx)
	if translation, known := l.words[text]; known || l == English {
		return cmp.Or(translation, text)
	}
	for _, p := range patterns() {
		if match := p.filled.FindStringSubmatch(text); match != nil {
			args := make([]any, len(match)-1)
			for i, arg := range match[1:] {
				args[i] = cmp.Or(l.words[arg], arg)
			}
			return l.printer.Sprintf(verb.ReplaceAllString(cmp.Or(l.words[p.format], p.format), "%${1}s"), args...)
		}
	}
	return text
}
