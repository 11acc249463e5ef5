package markdown_test

import (
	"fmt"
	"strings"
	"testing"

	"stet/domain/doc"
	"stet/domain/markdown"
)

// sketch shows nodes exactly, in short: type(attributes)[content], and text as marks"text".
func sketch(nodes ...*doc.Node) string {
	parts := make([]string, len(nodes))
	for i, n := range nodes {
		for _, mark := range n.Marks {
			parts[i] += mark.Type.Name + strings.TrimSuffix("("+mark.Str("href")+")", "()") + ":"
		}
		if n.Type == doc.Text {
			parts[i] += "‹" + n.Text + "›"
			continue
		}
		parts[i] += n.Type.Name
		var attrs []string
		for _, name := range n.Type.AttrNames() {
			if !doc.SameValue(n.Attr(name), doc.New(n.Type, nil).Attr(name)) {
				attrs = append(attrs, fmt.Sprint(name, "=", n.Attr(name)))
			}
		}
		parts[i] += strings.TrimSuffix("("+strings.Join(attrs, " ")+")", "()") + strings.TrimSuffix("["+sketch(n.Content...)+"]", "[]")
	}
	return strings.NewReplacer("paragraph", "p", "tableRow", "tr", "tableHeader", "th", "tableCell", "td").Replace(strings.Join(parts, " "))
}

// same stands for an export that is the source itself.
const same = ""

func TestPagesHoldOnImportAndAfterExport(t *testing.T) {
	for _, c := range []struct{ name, source, page, export string }{
		{"code in a list keeps its indent", "1. Build:\n   ```sh\n   make &&\n     make test\n   ```\n2. Ship.",
			"item(kind=numbered)[p[‹Build:›] codeBlock(language=sh)[‹make &&\n  make test›]] item(kind=numbered)[p[‹Ship.›]]", same},
		{"to-dos and bullets mix", "- [x] Pack\n  - socks\n  - [ ] Charger\n- Leave",
			"item(checked=true)[p[‹Pack›] item[p[‹socks›]] item(checked=false)[p[‹Charger›]]] item[p[‹Leave›]]", same},
		{"bold ends beside Chinese punctuation", "**截止日期：**周五。请点**「提交」**按钮。",
			"p[bold:‹截止日期：› ‹周五。请点› bold:‹「提交」› ‹按钮。›]", same},
		{"escapes do not pile up", `D:\logs\old_runs, 2 \* 3, R&D, <https://example.org/a\b>`,
			`p[‹D:\logs\old_runs, 2 * 3, R&D, › link(https://example.org/a\b):‹https://example.org/a\b›]`,
			`D:\logs\old_runs, 2 * 3, R&D, <https://example.org/a\b>`},
		{"prices are not math", "Seats cost $8 or $12; area grows as $r^2$.",
			"p[‹Seats cost $8 or $12; area grows as › inlineMath(tex=r^2) ‹.›]", same},
		{"math in LaTeX's brackets", "So \\(x^2\\) and \\( n \\):\n\\[\na \\\\[2pt] b\n\\]\n\n\\[ E = mc^2 \\]",
			"p[‹So › inlineMath(tex=x^2) ‹ and › inlineMath(tex=n) ‹:›] mathBlock[‹a \\\\[2pt] b›] mathBlock[‹E = mc^2›]",
			"So $x^2$ and $n$:\n\n$$\na \\\\[2pt] b\n$$\n\n$$\nE = mc^2\n$$"},
		{"escaped brackets are not math", "\\[draft\\]\n\n\\(a\\) Go \\(see max\\_size\\) [b]\\(x^2\\)",
			"p[‹[draft]›] p[‹(a) Go (see max_size) [b](x^2)›]", "[draft]\n\n(a) Go (see max_size) [b]\\(x^2)"},
		{"a list keeps its first number", "7. Drain\n8. Refill",
			"item(kind=numbered start=7)[p[‹Drain›]] item(kind=numbered start=7)[p[‹Refill›]]", same},
		{"a break stays in its paragraph", "North\\\nSouth", "p[‹North› hardBreak ‹South›]", same},
		{"a break stays in its cell", "| Days |\n| --- |\n| Mon<br>Tue |", "table[tr[th[‹Days›]] tr[td[‹Mon› hardBreak ‹Tue›]]]", same},
		{"front matter is neither divider nor heading", "---\ntags: [ops]\nstatus: draft\n---\nHello",
			"frontMatter[‹tags: [ops]\nstatus: draft›] p[‹Hello›]", "---\ntags: [ops]\nstatus: draft\n---\n\nHello"},
		{"prose between dividers is not front matter", "---\n\nHello\n\n---", "divider p[‹Hello›] divider", "___\n\nHello\n\n---"},
		{"nothing is one empty paragraph", " \n", "p", "\n"},
		{"a byte-order mark and CRLF change nothing", "\uFEFF---\r\na: b\r\n---\r\n```\r\nc\r\nd\r\n```\r\n",
			"frontMatter[‹a: b›] codeBlock[‹c\nd›]", "---\na: b\n---\n\n```\nc\nd\n```"},
		{"wrapped lines join, in Chinese without a space", "one\ntwo 发布\n**计划**", "p[‹one two 发布› bold:‹计划›]", "one two 发布**计划**"},
		{"a GitHub alert", "> [!WARNING]\n> Hot", "callout(kind=warning)[p[‹Hot›]]", "> [!warning]\n> Hot"},
		{"a folded callout with a title", "> [!tip]- Why\n> Because", "callout(kind=tip titled=true fold=-)[p[‹Why›] p[‹Because›]]", same},
		{"a wrapper that opens with a heading", "> # Title", "blockquote[p heading[‹Title›]]", same},
		{"marks beyond CommonMark", "~~a~~ ==b== <u>c</u>", "p[strike:‹a› ‹ › highlight:‹b› ‹ › underline:‹c›]", same},
		{"ranges and comparisons are text", "1~3 or 5~7, a==b or c==d", "p[‹1~3 or 5~7, a==b or c==d›]", same},
		{"wikilinks, embeds and mentions", "[[Plan#Dates|when]] [@Ada](mention:m1)\n\n![[plan.png|100]]",
			"p[wikiLink(target=Plan#Dates label=when) ‹ › mention(member=m1 label=Ada)] embed(target=plan.png label=100)", same},
		{"only an unlinked image is a block", "![a](b.png \"c\")\n\n[![a](b.png)](d)",
			"image(src=b.png alt=a title=c) p[link(d):inlineImage(src=b.png alt=a)]", same},
		{"bare addresses end before punctuation", "见https://a.org/b_c。(www.a.org), me@a.org. pkg@1.2.3",
			"p[‹见› link(https://a.org/b_c):‹https://a.org/b_c› ‹。(› link(http://www.a.org):‹www.a.org› ‹), › link(mailto:me@a.org):‹me@a.org› ‹. pkg@1.2.3›]",
			"见<https://a.org/b_c>。([www.a.org](http://www.a.org)), <me@a.org>. pkg@1.2.3"},
		{"math blocks", "$$a\n- b$$\n$$ c $$", "mathBlock[‹a\n- b›] mathBlock[‹c›]", "$$\na\n- b\n$$\n\n$$\nc\n$$"},
		{"stray dollars swallow nothing", "$$ a\n\n# b", "p[‹$$ a›] heading[‹b›]", "\\$\\$ a\n\n# b"},
		{"HTML stays source", "<script>go()</script>\n\na <kbd>b</kbd>",
			"htmlBlock[‹<script>go()</script>›] p[‹a › inlineHtml(source=<kbd>) ‹b› inlineHtml(source=</kbd>)]", same},
		{"a footnote that nothing refers to is kept", "a[^1] [^a-z]\n\n[^1]: b\n\n    c\n\n[^2]: d",
			"p[‹a› footnoteRef(label=1) ‹ [^a-z]›] footnote(label=1)[p[‹b›] p[‹c›]] footnote(label=2)[p[‹d›]]", same},
		{"a definition that nothing uses is kept", "[a] \\[b]\n\n[a]: /a\n[b]: /b 'B'",
			"p[link(/a):‹a› ‹ [b]›] htmlBlock[‹[b]: /b \"B\"›]", "[a](/a) \\[b]\n\n[b]: /b \"B\""},
		{"a link without text is kept", "[](/a)", "p[inlineHtml(source=[](/a))]", same},
		{"a long row widens its table", "a |\n--:|\nb | c",
			"table[tr[th(align=right)[‹a›] th] tr[td(align=right)[‹b›] td[‹c›]]]", "| a |  |\n| --: | --- |\n| b | c |"},
		{"pipes in cells", "| `a\\|b` \\| [[c\\|d]] |\n| --- |", "table[tr[th[code:‹a|b› ‹ | › wikiLink(target=c label=d)]]]", same},
		{"two lists stay two", "- a\n\n* b", "item[p[‹a›]] p item[p[‹b›]]", same},
		{"an empty item ends only itself", "- a\n\n  -\n\n  b", "item(loose=true)[p[‹a›] item[p] p[‹b›]]", same},
	} {
		t.Run(c.name, func(t *testing.T) {
			source, want := c.source, c.export
			if want == same {
				want = c.source
			}
			for trip := range 5 {
				page := parse(t, source)
				if got := sketch(page.Content...); got != c.page {
					t.Fatalf("after %d trips the page is\n%s\nwant\n%s", trip, got, c.page)
				}
				if source = markdown.Format(page); source != strings.TrimSuffix(want, "\n")+"\n" {
					t.Fatalf("after %d trips the export is\n%q\nwant\n%q", trip, source, want)
				}
			}
		})
	}
}

func TestFragments(t *testing.T) {
	for source, want := range map[string]string{
		"":               "",
		"---\na: b\n---": "divider heading(level=2)[‹a: b›]",
		"a[^elsewhere]":  "p[‹a› footnoteRef(label=elsewhere)]",
	} {
		if blocks, err := markdown.ParseBlocks(source); err != nil || sketch(blocks...) != want {
			t.Errorf("ParseBlocks(%q) = %s, %v; want %s", source, sketch(blocks...), err, want)
		}
	}
	for source, want := range map[string]string{
		"":           "",
		"  ":         "‹  ›",
		"1. x":       "‹1. x›",
		"# x\n---":   "‹# x ---›",
		" **a** ":    "‹ › bold:‹a› ‹ ›",
		"![a](b)":    "inlineImage(src=b alt=a)",
		"[a]: b":     "‹[a]: b›",
		"a\n\n    b": "‹a› hardBreak ‹b›",
	} {
		if nodes, err := markdown.ParseInline(source); err != nil || sketch(nodes...) != want {
			t.Errorf("ParseInline(%q) = %s, %v; want %s", source, sketch(nodes...), err, want)
		}
	}
}

func TestPlainTextHasNoSyntax(t *testing.T) {
	page, err := markdown.FromText("# *a*\r\n  b\r\n \r\n\r\n<c>")
	if want := "p[‹# *a*› hardBreak ‹  b›] p[‹<c>›]"; err != nil || sketch(page.Content...) != want {
		t.Errorf("got %s, %v; want %s", sketch(page), err, want)
	}
}

func TestHTMLBecomesBlocks(t *testing.T) {
	for source, want := range map[string]string{
		"": "p",
		`<title>x</title><script>go()</script><h2>A</h2><p><b>b</b> <a href="/c">c</a><br><del>d</del></p>`: "heading(level=2)[‹A›] p[bold:‹b› ‹ › link(/c):‹c› hardBreak strike:‹d›]",
		`<p><u>a</u> <mark>b</mark></p>`:                                      "p[underline:‹a› ‹ › highlight:‹b›]",
		`<p>*a* $b$ ==c== [[d]] &lt;e&gt; &amp;amp; <code>$f$ ==</code></p>`:  "p[‹*a* $b$ ==c== [[d]] <e> &amp; › code:‹$f$ ==›]",
		`<ul><li><input type="checkbox" checked> a</li><li>b</li></ul>`:       "item(checked=true)[p[‹a›]] item[p[‹b›]]",
		`<table><tr><td>a<br>b</td></tr><tr><td>c|d</td></tr></table>`:        "table[tr[th[‹a› hardBreak ‹b›]] tr[td[‹c|d›]]]",
		"<pre><code class=\"language-sh\">a $b$\n  ==c==</code></pre>":        "codeBlock(language=sh)[‹a $b$\n  ==c==›]",
		`<ul><li>a</li><ul><li>b</li></ul><ul><li>c</li></ul><li>d</li></ul>`: "item[p[‹a›] item[p[‹b›]] item[p[‹c›]]] item[p[‹d›]]",
		`<hr><p>a: b</p><hr>`: "divider p[‹a: b›] divider",
	} {
		page, err := markdown.FromHTML(source)
		if err != nil {
			t.Fatal(err)
		}
		if got := sketch(page.Content...); got != want {
			t.Errorf("%s\ngot  %s\nwant %s", source, got, want)
		}
	}
	if _, err := markdown.FromHTML(strings.Repeat("<div>", 100_000)); err == nil {
		t.Error("HTML nested without end was read")
	}
	if _, err := markdown.FromHTML("<table><tr>" + strings.Repeat("<td colspan=100>", 50) + strings.Repeat("<tr><td>", 300)); err == nil {
		t.Error("a table of more cells than a page may have was read")
	}
}
