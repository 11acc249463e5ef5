package markdown_test

import (
	"bytes"
	"fmt"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark/v2/extension"
	"github.com/yuin/goldmark/v2/parser"
	goldhtml "github.com/yuin/goldmark/v2/renderer/html"
	"golang.org/x/net/html"
)

// These judges are stock goldmark, with none of the package's own syntax.
var (
	commonMark = judge{parser.New(), goldhtml.New(goldhtml.WithUnsafe())}
	github     = judge{
		parser.New(parser.WithExtensions(extension.NewGFMParser(), extension.NewFootnoteParser())),
		goldhtml.New(goldhtml.WithUnsafe(), goldhtml.WithExtensions(extension.NewGFMHTMLRenderer(), extension.NewFootnoteHTMLRenderer())),
	}
)

type judge struct {
	parser   parser.Parser
	renderer goldhtml.Renderer
}

func (j judge) html(t testing.TB, source string) string {
	t.Helper()
	var out bytes.Buffer
	if err := j.renderer.Render(&out, []byte(source), j.parser.Parse([]byte(source))); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

var (
	spaces     = regexp.MustCompile(`[ \t\n]+`)
	tagPadding = regexp.MustCompile(` ?(</?(?:p|li|ul|ol|h\d|br|hr|blockquote|pre|div)\b[^>]*>) ?`)
)

// meaning reduces HTML to what a reader gets from it. Outside pre, all runs of
// spaces are alike. Unless nesting counts, text is only emphasised, strong or
// linked, no matter how often or in what order.
func meaning(source string, nesting bool) string {
	var out strings.Builder
	open, shown, inPre := map[string][]string{}, "", false
	tokens := html.NewTokenizer(strings.NewReader(source))
	for tokens.Next() != html.ErrorToken {
		token := tokens.Token()
		for i, attr := range token.Attr {
			if plain, err := url.PathUnescape(attr.Val); err == nil {
				token.Attr[i].Val = plain
			}
		}
		isMark := !nesting && token.Type != html.TextToken && slices.Contains([]string{"em", "strong", "a"}, token.Data)
		switch {
		case isMark && token.Type == html.StartTagToken:
			if open[token.Data] = append(open[token.Data], token.String()); token.Data == "a" && strings.Contains(source, "></a>") {
				out.WriteString(token.String()) // it may hold nothing
			}
			continue
		case isMark && len(open[token.Data]) > 0:
			if open[token.Data] = open[token.Data][1:]; len(open[token.Data]) == 0 {
				delete(open, token.Data)
			}
			continue
		case token.Type == html.SelfClosingTagToken:
			token.Type = html.StartTagToken
		}
		marks := ""
		for _, name := range slices.Sorted(maps.Keys(open)) {
			marks += open[name][0]
		}
		if marks != shown {
			fmt.Fprintf(&out, "{%s}", marks)
			shown = marks
		}
		if token.Data == "pre" && token.Type != html.TextToken {
			inPre = token.Type == html.StartTagToken
		}
		if inPre {
			out.WriteString(strings.NewReplacer(" ", "·", "\t", "→", "\n", "⏎").Replace(token.String()))
		} else {
			out.WriteString(token.String())
		}
	}
	return strings.TrimSpace(tagPadding.ReplaceAllString(spaces.ReplaceAllString(out.String(), " "), "$1"))
}
