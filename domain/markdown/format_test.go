package markdown_test

import (
	"testing"

	"stet/domain/doc"
	"stet/domain/markdown"
)

func text(s string, types ...*doc.MarkType) *doc.Node {
	var marks doc.Marks
	for _, t := range types {
		marks = marks.With(doc.NewMark(t, nil))
	}
	return doc.NewText(s, marks)
}

func paragraph(content ...*doc.Node) *doc.Node { return doc.New(doc.Paragraph, nil, content...) }

func TestTextIsEscapedOnlyWhereItWouldBeSyntax(t *testing.T) {
	for plain, want := range map[string]string{
		`snake_case, 2*3, a[0], C#, R&D, C:\dir, 1 < 2 > 0, ~5 to ~9, $8 or $9, it's (so)!`: same,
		"#tag and 1.5 and -1": same,
		"# a":                 `\# a`,
		"1. a":                `1\. a`,
		"- a":                 `\- a`,
		"*a* _b_":             `\*a\* \_b\_`,
		"[a](b) [[c]]":        `[a]\(b) \[[c]]`,
		"[ ] a":               `\[ ] a`,
		"<b> &amp; $x$":       `\<b> \&amp; \$x$`,
		"https://a.org":       `https\://a.org`,
		"    a":               "&#32;   a",
	} {
		if want == same {
			want = plain
		}
		if got := markdown.FormatBlocks([]*doc.Node{paragraph(text(plain))}); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
		if back := parse(t, want).Content[0]; !back.Equal(paragraph(text(plain))) {
			t.Errorf("%s reads back as %s", want, sketch(back))
		}
	}
}

func TestWhatOnlyTheEditorMakes(t *testing.T) {
	br := doc.New(doc.HardBreak, nil)
	item := func(attrs doc.Attrs, s string, children ...*doc.Node) *doc.Node {
		return doc.New(doc.Item, attrs, append([]*doc.Node{paragraph(text(s))}, children...)...)
	}
	row := func(a, b string) *doc.Node {
		return doc.New(doc.TableRow, nil, doc.New(doc.TableCell, nil, text(a)), doc.New(doc.TableCell, nil, text(b)))
	}
	for want, blocks := range map[string][]*doc.Node{
		"**a** b":                   {paragraph(text("a ", doc.Bold), text("b"))},
		"<strong>a.</strong>b":      {paragraph(text("a.", doc.Bold), text("b"))},
		"**a _b_**_c_":              {paragraph(text("a ", doc.Bold), text("b", doc.Bold, doc.Italic), text("c", doc.Italic))},
		"`` `a` ``":                 {paragraph(text("`a`", doc.Code))},
		"a<br>":                     {paragraph(text("a"), br)},
		"# a<br>b \\#":              {doc.New(doc.Heading, nil, text("a"), br, text("b #"))},
		"a\n\nb":                    {paragraph(), paragraph(text("a ")), paragraph(), paragraph(text("b"))},
		"````\n```\n````":           {doc.New(doc.CodeBlock, nil, text("```"))},
		"```{=html}\n<!-- a\n```":   {doc.New(doc.HTMLBlock, nil, text("<!-- a"))},
		"1. a\n\n5) b":              {item(doc.Attrs{"kind": "numbered"}, "a"), item(doc.Attrs{"kind": "numbered", "start": 5}, "b")},
		"- a\n\n  b\n\n- c":         {item(nil, "a", paragraph(text("b"))), item(nil, "c")},
		"- a\n  ```\n   \n  ```":    {item(nil, "a", doc.New(doc.CodeBlock, nil, text(" ")))},
		"| a | b\\|c |\n| d |  |":   {row("a", "b|c"), row("d", "")},
		"| a | b |\n| --- | --- |":  {doc.New(doc.Table, nil, row("a", "b"))},
		"```{=yaml}\n---\n```\n\na": {doc.New(doc.FrontMatter, nil, text("---")), paragraph(text("a"))},
	} {
		if got := markdown.FormatBlocks(blocks); got != want {
			t.Errorf("%s\ngot  %q\nwant %q", sketch(blocks...), got, want)
		}
		if blocks[0].Type != doc.TableRow && stableExport(t, want) != want+"\n" {
			t.Errorf("%q changes on its next trip", want)
		}
	}
}

func TestAListKeepsItsNumbersWhenAnItemIsEdited(t *testing.T) {
	page := parse(t, "7. Drain\n8. Refill")
	page = page.WithChild(0, page.Content[0].WithHead(paragraph(text("Empty"))))
	if got := markdown.Format(page); got != "7. Empty\n8. Refill\n" {
		t.Errorf("got %q", got)
	}
}
