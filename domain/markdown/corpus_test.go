package markdown_test

import (
	"strings"
	"testing"
	"unicode"

	"golang.org/x/net/html"

	"stet/domain/doc"
	"stet/domain/doc/doctest"
	"stet/domain/markdown"
)

func TestCorpusLosesNoText(t *testing.T) {
	for _, file := range doctest.CorpusFiles(t) {
		t.Run(file.Path, func(t *testing.T) {
			exported := stableExport(t, file.Source)
			if was, now := visible(parse(t, file.Source)), visible(parse(t, exported)); was != now {
				t.Errorf("the export reads back as another page\n%s", difference(was, now))
			}
			want, got := shownWords(github.html(t, file.Source)), shownWords(github.html(t, exported))
			if lost := firstMissing(want, got); lost != "" {
				t.Errorf("the export lacks the text at %q", lost)
			}
		})
	}
}

// shownWords returns the letters and digits of a page of HTML: its text, comments, addresses and descriptions.
func shownWords(page string) string {
	var text strings.Builder
	tokens := html.NewTokenizer(strings.NewReader(page))
	for tokens.Next() != html.ErrorToken {
		token := tokens.Token()
		if token.Type == html.TextToken || token.Type == html.CommentToken {
			text.WriteString(token.Data)
		}
		for _, attr := range token.Attr {
			if attr.Key == "src" || attr.Key == "alt" || attr.Key == "title" {
				text.WriteString(attr.Val)
			}
		}
	}
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsNumber(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text.String())
}

// firstMissing returns the place from which want is not in got, in order.
func firstMissing(want, got string) string {
	for i, r := range want {
		at := strings.IndexRune(got, r)
		if at < 0 {
			return want[i:min(i+60, len(want))]
		}
		got = got[at+len(string(r)):]
	}
	return ""
}

func corpusBytes(files []doctest.File) (size int64) {
	for _, file := range files {
		size += int64(len(file.Source))
	}
	return size
}

func BenchmarkParse(b *testing.B) {
	files := doctest.CorpusFiles(b)
	b.SetBytes(corpusBytes(files))
	for b.Loop() {
		for _, file := range files {
			parse(b, file.Source)
		}
	}
}

func BenchmarkFormat(b *testing.B) {
	files := doctest.CorpusFiles(b)
	b.SetBytes(corpusBytes(files))
	pages := make([]*doc.Node, len(files))
	for i, file := range files {
		pages[i] = parse(b, file.Source)
	}
	for b.Loop() {
		for _, page := range pages {
			markdown.Format(page)
		}
	}
}
