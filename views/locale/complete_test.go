package locale

import (
	"cmp"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"stet/domain/fault"
)

// forPrograms are the files whose refusals only a program or a terminal shows. A translation of those is allowed, not needed.
var forPrograms = regexp.MustCompile(`^domain/transfer/(feed|mirror)/|^handlers/(api_|mcp)`)

var parameter = regexp.MustCompile(`^([a-z]+_[a-z_]+|content|snapshot|[a-z]+\[%d\])$`)

// verbs gives the verb that each argument of a format is printed with.
func verbs(format string) map[int]byte {
	found, next := map[int]byte{}, 1
	for _, match := range verb.FindAllStringSubmatch(strings.ReplaceAll(format, "%%", ""), -1) {
		if match[1] != "" {
			next, _ = strconv.Atoi(strings.Trim(match[1], "[]"))
		}
		// Chinese has quotation marks of its own.
		found[next] = strings.NewReplacer("q", "s", "v", "s").Replace(match[0])[len(match[0])-1]
		next++
	}
	return found
}

func TestEveryKeyIsTranslatedAndEveryTranslationIsUsed(t *testing.T) {
	texts, used := source(t), map[string]bool{}
	for _, u := range uses(texts) {
		_, translated := Chinese.words[u.key]
		wordless := !word.MatchString(verb.ReplaceAllString(u.key, "")) || parameter.MatchString(u.key)
		if !translated && !wordless && !forPrograms.MatchString(u.path) {
			t.Errorf("%s: no translation of %q", u.path, u.key)
		}
		used[u.key] = true
	}
	// Text that is stored or declared in English is translated when it is shown, so any literal counts as a use.
	for _, text := range texts {
		for _, literals := range regexp.MustCompile(literal).FindAllString(text, -1) {
			used[unquoted(literals)] = true
		}
	}
	for _, key := range slices.Sorted(maps.Keys(Chinese.words)) {
		if !used[key] {
			t.Errorf("nothing uses the translation of %q", key)
		}
		if translation := Chinese.words[key]; !maps.Equal(verbs(key), verbs(translation)) {
			t.Errorf("%q and %q take different arguments", key, translation)
		}
	}
}

// A run keeps its refusals as English text, so each must be known again by that alone.
func TestEveryRefusalIsRecognisedOnceStored(t *testing.T) {
	chinese, count := With(t.Context(), Chinese), 0
	for path, text := range source(t) {
		for _, match := range refusalCall.FindAllStringSubmatch(text, -1) {
			format := unquoted(match[1])
			if _, translated := Chinese.words[format]; !translated || !word.MatchString(verb.ReplaceAllString(format, "")) {
				continue
			}
			var args []any
			for i, v := range verb.FindAllString(format, -1) {
				args = append(args, cmp.Or(map[byte]any{'d': i + 1, 'f': 1.0}[v[len(v)-1]], any(string(rune('甲'+i)))))
			}
			refusal := error(fault.New(fault.InvalidRequest, format, args...))
			if strings.Contains(match[0], "Within") {
				refusal = fault.Within(fault.New(fault.InvalidRequest, "steps must be a list"), format, args...)
			}
			if got, want := Stored(chinese, refusal.Error()), Refusal(chinese, fault.From(refusal)); got != want {
				t.Errorf("%s: %q is shown as %q, not %q", path, refusal, got, want)
			}
			count++
		}
	}
	if count < 300 {
		t.Errorf("only %d refusals were found", count)
	}
}

// unreadFormat finds a refusal whose format is no literal, which the tests above cannot see.
var unreadFormat = regexp.MustCompile(`(?m)^.*fault\.New\([\w.]+,\s*[^\s"\x60].*$`)

func TestEveryRefusalHasItsWordsInSight(t *testing.T) {
	for path, text := range source(t) {
		for _, line := range unreadFormat.FindAllString(text, -1) {
			// These three pass their formats on, and are read like fault.New.
			if !slices.Contains([]string{"domain/step/step.go", "domain/llm/explain.go", "domain/llm/provider.go"}, path) {
				t.Errorf("%s: %s", path, line)
			}
		}
	}
}

var (
	// templ turns the fixed text of a template into such calls.
	fixedText = regexp.MustCompile(`WriteString\(templ_\w+_Buffer, \d+, (".*")\)`)
	verbatim  = regexp.MustCompile(`(?s)<(code|kbd|pre)\b.*?(</(code|kbd|pre)>|$)|<[^>]* translate="no".*?(</\w+>|$)|&\w+;|\b(Stet|Markdown|PDF|HTML|MCP|URL)\b`)
	shownAttr = regexp.MustCompile(` (?:aria-label|title|placeholder|alt|hx-confirm)="([^"]*)"`)
	tag       = regexp.MustCompile(`(?s)<[^>]*>`)
	word      = regexp.MustCompile(`[A-Za-z]{2,}.*`)
)

func TestTemplatesHoldNoBareEnglish(t *testing.T) {
	paths, _ := filepath.Glob("../*_templ.go")
	if len(paths) == 0 {
		t.Fatal("no templates were found")
	}
	for _, path := range paths {
		code, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		var markup strings.Builder
		for _, match := range fixedText.FindAllStringSubmatch(string(code), -1) {
			markup.WriteString(unquoted(match[1]))
		}
		text := verbatim.ReplaceAllString(markup.String(), "")
		shown := tag.Split(text, -1)
		for _, match := range shownAttr.FindAllStringSubmatch(text, -1) {
			shown = append(shown, match[1])
		}
		for _, piece := range shown {
			// An example of an address is the same in every language.
			if bare := word.FindString(piece); bare != "" && !example.MatchString(piece) {
				t.Errorf("%s: %q is not passed through t", filepath.Base(path), bare)
			}
		}
	}
}

var example = regexp.MustCompile(`://|@|\.(com|org)\b`)
