package locale

import (
	"cmp"
	"io/fs"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

// source is the text of every hand-written file that can hold words of the interface, by its path.
func source(t *testing.T) map[string]string {
	t.Helper()
	texts, root := map[string]string{}, os.DirFS("../..")
	for _, folder := range []string{"domain", "handlers", "views", "web"} {
		err := fs.WalkDir(root, folder, func(path string, entry fs.DirEntry, err error) error {
			if err != nil || entry.Name() == "node_modules" {
				return cmp.Or(err, fs.SkipDir)
			}
			if !sourceName.MatchString(path) || notSource.MatchString(path) {
				return nil
			}
			text, err := fs.ReadFile(root, path)
			texts[path] = string(text)
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	return texts
}

const (
	oneLiteral = `"(?:[^"\\\n]|\\.)*"|\x60[^\x60\n]*\x60`
	literal    = `(?:(?:` + oneLiteral + `)(?:\s*\+\s*)?)+`
)

var (
	sourceName = regexp.MustCompile(`\.(go|templ|ts)$`)
	notSource  = regexp.MustCompile(`_templ\.go$|_test\.go$|\.test\.ts$|test/`)
	quoted     = regexp.MustCompile(oneLiteral)

	// A call's key is its last group.
	calls = []*regexp.Regexp{
		regexp.MustCompile(`(?:[^\w.]t|locale\.T)\(\s*(?:[\w.]+(?:\(\w*\))?,\s*)?(` + literal + `)`),
		regexp.MustCompile(`(?:[^\w.]tn|locale\.N)\([^"]*?(` + literal + `),\s*(` + literal + `)`),
		regexp.MustCompile(`(?:\blater|\bLater|\brich|fault\.Words)\(\s*(` + literal + `)`),
		regexp.MustCompile(`(?:[^\w.](?:failed|invalid|refuse)\(|fault\.(?:New|Within)\([^"\x60\n]*?,)\s*(` + literal + `)`),
	}
	refusalCall = calls[len(calls)-1]
)

// use is a key as some file writes it.
type use struct{ path, key string }

func uses(texts map[string]string) (all []use) {
	for path, text := range texts {
		for _, call := range calls {
			for _, match := range call.FindAllStringSubmatch(text, -1) {
				all = append(all, use{path, unquoted(match[len(match)-1])})
			}
		}
	}
	return all
}

// unquoted reads a literal, or several that are joined by plus signs.
func unquoted(literals string) string {
	var text strings.Builder
	for _, piece := range quoted.FindAllString(literals, -1) {
		piece, _ = strconv.Unquote(piece) // what is no literal is empty, and so has no translation
		text.WriteString(piece)
	}
	return text.String()
}
