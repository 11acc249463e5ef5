package markdown_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode"

	"stet/domain/doc"
	"stet/domain/doc/doctest"
	"stet/domain/fault"
	"stet/domain/markdown"
)

var trials = flag.Int("trials", 1500, "how many random pages each property is tried on")

func parse(t testing.TB, source string) *doc.Node {
	t.Helper()
	page, err := markdown.Parse(source)
	if err != nil {
		t.Fatalf("%.200q: %v", source, err)
	}
	return page
}

// stableExport takes source in and out, and checks that a second trip changes no byte.
func stableExport(t testing.TB, source string) string {
	t.Helper()
	first := markdown.Format(parse(t, source))
	if second := markdown.Format(parse(t, first)); second != first {
		t.Errorf("a second trip changed the export of %.200q\n%s", source, difference(first, second))
	}
	return first
}

func difference(a, b string) string {
	same := 0
	for same < min(len(a), len(b)) && a[same] == b[same] {
		same++
	}
	same = max(same-70, 0)
	return fmt.Sprintf("was %.160q\nnow %.160q", a[same:], b[same:])
}

// syntax is text that looks like Markdown.
var syntax = strings.Split("a¦b¦word¦1¦2.¦3)¦中¦，¦「¦」¦é¦ ¦ ¦ ¦  ¦\t¦\n¦\u00a0¦\u3000¦*¦**¦_¦__¦~¦~~¦~~~¦=¦==¦`¦``¦```¦\\¦[¦]¦[[¦]]¦(¦)¦](¦![¦!¦<¦>¦"+
	"<b>¦<u>¦</u>¦<br>¦<!--¦-->¦&¦&amp;¦&#35;¦#¦# ¦-¦- ¦---¦+ ¦> ¦:¦: ¦$¦$$¦^¦[^1]¦[ ] ¦[x]¦[!tip]¦\"¦'¦.¦@¦a@b.co¦www.a.b¦http://a.b¦{=html}¦|¦|-|¦:-", "¦")

func TestRandomPagesSurviveTheTrip(t *testing.T) {
	for name, random := range map[string]func(*rand.Rand) *doc.Node{
		"prose":  func(r *rand.Rand) *doc.Node { return doctest.Random(r, doctest.IDs("b")) },
		"syntax": func(r *rand.Rand) *doc.Node { return doctest.RandomOf(r, doctest.IDs("b"), syntax) },
	} {
		t.Run(name, func(t *testing.T) {
			failures := 0
			for seed := 0; seed < *trials && failures < 5; seed++ {
				page := random(rand.New(rand.NewPCG(uint64(seed), 1)))
				if err := page.Check(); err != nil {
					t.Fatalf("seed %d: %v", seed, err)
				}
				exported := markdown.Format(page)
				back := parse(t, exported)
				if again := markdown.Format(back); again != exported {
					t.Errorf("seed %d: a second trip changed the export\n%s", seed, difference(exported, again))
					failures++
				} else if want, got := visible(page), visible(back); got != want {
					t.Errorf("seed %d: the page changed\n%s\n%.600q", seed, difference(want, got), exported)
					failures++
				}
			}
		})
	}
}

// visible describes all that must survive: how blocks nest, their attributes,
// and each character that is not a space with its marks.
func visible(n *doc.Node) string {
	marks := ""
	for _, mark := range n.Marks {
		if mark.Type != doc.Link || n.Type != doc.Mention {
			marks += "/" + mark.Type.Name + mark.Str("href") + mark.Str("title")
		}
	}
	var out strings.Builder
	switch {
	case n.Type == doc.Text:
		for _, r := range n.Text {
			if !unicode.IsSpace(r) {
				out.WriteString(string(r) + marks + " ")
			}
		}
		return out.String()
	case n.Type == doc.FootnoteRef:
		// Without its footnote, it comes back as the text that it was written as.
		return visible(doc.NewText("[^"+n.Str("label")+"]", n.Marks))
	case n.Type == doc.HardBreak:
		return "⏎ "
	case n.Type.Code:
		return fmt.Sprintf("%s(%s %q) ", n.Type.Name, n.Str("language"), n.PlainText())
	}
	for _, name := range []string{"level", "kind", "checked", "start", "fold", "label", "align", "src", "alt", "title", "target", "tex", "source", "member"} {
		if value := n.Attr(name); value != nil {
			fmt.Fprintf(&out, "%s=%v ", name, value)
		}
	}
	for _, child := range n.Content {
		out.WriteString(visible(child))
	}
	switch n.Type {
	case doc.Paragraph:
		if out.Len() == 0 {
			return ""
		}
		return out.String() + "¶ "
	case doc.Image, doc.Embed:
		return out.String() + " ¶ "
	case doc.InlineImage, doc.WikiLink:
		return out.String() + marks + " "
	}
	return n.Type.Name + "(" + out.String() + ")" + marks + " "
}

func TestRandomSourcesSettleAfterOneTrip(t *testing.T) {
	words := slices.Concat(syntax, []string{"\n", "\n", "\n\n", "\n- ", "\n> ", "\n  ", "\n    ", "\n1. ", "[a]: b", "[^1]: ", "<div>", "\n| a |\n|-|\n"})
	for seed := 0; seed < *trials && !t.Failed(); seed++ {
		r := rand.New(rand.NewPCG(uint64(seed), 2))
		var source strings.Builder
		for range 1 + r.IntN(24) {
			source.WriteString(words[r.IntN(len(words))])
		}
		stableExport(t, source.String())
	}
}

func FuzzParse(f *testing.F) {
	for _, source := range []string{
		"# a\n\n- [x] **b** `c`\n  1. $d$\n", "> [!tip] a\n> [[b|c]][^1]\n\n[^1]: d", "| a |\n|-|\n| b<br>c |",
		"---\na: b\n---\n$$\nc\n$$\n<div>\n\n[d]: e 'f'",
	} {
		f.Add(source)
	}
	f.Fuzz(func(t *testing.T, source string) {
		if _, err := markdown.Parse(source); err != nil {
			if fault.From(err) == nil {
				t.Fatalf("the refusal has no code: %v", err)
			}
			return
		}
		stableExport(t, source)
		if nodes, err := markdown.ParseInline(source); err == nil {
			if err := doc.New(doc.Paragraph, nil, nodes...).Check(); err != nil {
				t.Fatal(err)
			}
		}
	})
}
