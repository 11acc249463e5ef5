// Package locale owns the languages of the interface. English is the key, and
// the folder of each other language holds its translations as flat JSON files.
//
// It may import fault.
package locale

import (
	"context"
	"embed"
	"fmt"
	"io/fs"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/language"
	"golang.org/x/text/message"
	"golang.org/x/text/message/catalog"
)

// Language is one that the interface speaks.
type Language struct {
	Tag  string // as in <html lang>
	Name string // in its own words

	words   map[string]string
	printer *message.Printer
}

//go:embed */*.json */*.md
var files embed.FS

// The languages, and all of them in the order in which they are offered.
var (
	English   = load("en", "English")
	Chinese   = load("zh-CN", "简体中文")
	Languages = []*Language{English, Chinese}
)

var matcher = language.NewMatcher([]language.Tag{language.English, language.SimplifiedChinese})

// load merges a language's files. Of two translations of one key, that of the first file stands.
func load(tag, name string) *Language {
	l, id, builder := &Language{Tag: tag, Name: name, words: map[string]string{}}, language.MustParse(tag), catalog.NewBuilder()
	paths, _ := fs.Glob(files, tag+"/*.json") // the pattern is sound
	for _, path := range paths {
		content, _ := files.ReadFile(path) // it is embedded, and was just listed
		var words map[string]string
		if err := json.Unmarshal(content, &words, jsontext.AllowDuplicateNames(true)); err != nil {
			panic(fmt.Errorf("%s: %w", path, err))
		}
		for key, translation := range words {
			if _, taken := l.words[key]; taken {
				continue
			}
			l.words[key] = translation
			if err := builder.SetString(id, key, translation); err != nil {
				panic(fmt.Errorf("%s: %w", path, err))
			}
		}
	}
	l.printer = message.NewPrinter(id, message.Catalog(builder))
	return l
}

// Guide is the Markdown of a new workspace's first page.
func (l *Language) Guide() string {
	return l.Page("guide")
}

// Page is the Markdown of the guide or of a built-in template, by the name of its file.
func (l *Language) Page(name string) string {
	page, _ := files.ReadFile(l.Tag + "/" + name + ".md") // each language has all
	return string(page)
}

// Match picks the language nearest to a tag or to an Accept-Language header.
func Match(wishes ...string) *Language {
	_, index := language.MatchStrings(matcher, wishes...)
	return Languages[index]
}

type languageKey struct{}

// With sets the language that all text made under the context is in.
func With(ctx context.Context, l *Language) context.Context {
	return context.WithValue(ctx, languageKey{}, l)
}

// Of returns the context's language, which is English unless one was set.
func Of(ctx context.Context) *Language {
	if l, ok := ctx.Value(languageKey{}).(*Language); ok {
		return l
	}
	return English
}
