package render_test

import (
	"strings"
	"testing"

	"stet/domain/doc"
	"stet/domain/render"
)

func text(s string, types ...*doc.MarkType) *doc.Node {
	var marks doc.Marks
	for _, t := range types {
		marks = marks.With(doc.NewMark(t, nil))
	}
	return doc.NewText(s, marks)
}

func p(content ...*doc.Node) *doc.Node { return doc.New(doc.Paragraph, nil, content...) }

func item(attrs doc.Attrs, lead string, children ...*doc.Node) *doc.Node {
	return doc.New(doc.Item, attrs, append([]*doc.Node{p(text(lead))}, children...)...)
}

func row(cells ...string) *doc.Node {
	var content []*doc.Node
	for _, cell := range cells {
		content = append(content, doc.New(doc.TableCell, nil, text(cell)))
	}
	return doc.New(doc.TableRow, nil, content...)
}

func link(href string) *doc.Node {
	return doc.NewText("x", doc.Marks{doc.NewMark(doc.Link, doc.Attrs{"href": href})})
}

func want(t *testing.T, got []byte, html string) {
	t.Helper()
	if string(got) != html {
		t.Errorf("got  %s\nwant %s", got, html)
	}
}

func TestItemsAreGroupedIntoLists(t *testing.T) {
	numbered := doc.Attrs{"kind": "numbered"}
	want(t, render.Blocks([]byte("…"), []*doc.Node{
		item(nil, "a", item(numbered, "b"), item(numbered, "c")),
		item(doc.Attrs{"checked": true}, "d"),
		item(numbered, "e"),
		item(doc.Attrs{"kind": "numbered", "start": 7}, "f"),
		p(text("g")),
	}), `…<ul><li><p>a</p><ol start="1"><li><p>b</p></li><li><p>c</p></li></ol></li>`+
		`<li data-checked="true"><label class="check"><input type="checkbox" checked="" aria-label="Done" disabled=""></label><div><p>d</p></div></li></ul>`+
		`<ol start="1"><li><p>e</p></li></ol><ol start="7"><li><p>f</p></li></ol><p>g</p>`)
}

func TestBareRowsGetATable(t *testing.T) {
	rows := []*doc.Node{row("a", "b"), row("c", "d")}
	html := `<div class="table"><table><tbody><tr><td>a</td><td>b</td></tr><tr><td>c</td><td>d</td></tr></tbody></table></div>`
	want(t, render.Blocks(nil, rows), html)
	want(t, render.Blocks(nil, []*doc.Node{doc.New(doc.Table, nil, rows...)}), html)
}

func TestTextStaysText(t *testing.T) {
	const hostile, escaped = "\"'><script>&\r\x00", "&#34;&#39;&gt;&lt;script&gt;&amp;&#13;\uFFFD"
	want(t, render.Blocks(nil, []*doc.Node{doc.New(doc.CodeBlock, doc.Attrs{"language": hostile}, text(hostile))}),
		`<pre data-language="`+escaped+`"><code>`+escaped+`</code></pre>`)
}

func TestOnlySafeLinksHaveAnAddress(t *testing.T) {
	for _, href := range []string{
		"https://example.com/a", "HTTP://example.com", "mailto:a@example.com", "tel:+123", "//example.com",
		"/d/abc", "notes/a:b.md", "#top", "?q=a:b", "第一章: 起点.md", "1:2", "",
	} {
		want(t, render.Inline(nil, []*doc.Node{link(href)}), `<a href="`+href+`">x</a>`)
	}
	for _, href := range []string{
		"javascript:go()", "JaVaScRiPt:go()", " javascript:go()", "\x01javascript:go()", "java\tscript:go()",
		"java\r\nscript:go()", "java\x00script:go()", "javascript :go()", "vbscript:go", "data:text/html,hi",
		"data:image/png;base64,AA", "file:///notes", "web+app:x", "httpsx://example.com",
	} {
		want(t, render.Inline(nil, []*doc.Node{link(href)}), `<a>x</a>`)
	}
}

func TestOnlyLoadableImagesHaveAnAddress(t *testing.T) {
	image := func(src, alt string) []byte {
		return render.Inline(nil, []*doc.Node{doc.New(doc.InlineImage, doc.Attrs{"src": src, "alt": alt})})
	}
	for _, src := range []string{"https://example.com/a.png", "HTTPS://example.com/a", "/files/abc", "data:image/webp;base64,AA"} {
		want(t, image(src, "A cat"), `<img src="`+src+`" alt="A cat">`)
	}
	for src, name := range map[string]string{
		"http://example.com/a.png": "a.png", "assets/猫.png": "猫.png", "//example.com/b": "b", "/Files/c": "c",
		"data:image/svg+xml,<svg/>": "", "data:image/pngx,AA": "", "": "",
	} {
		want(t, image(src, ""), `<span class="missing-image">`+name+`</span>`)
		want(t, image(src, "A cat"), `<span class="missing-image">A cat</span>`)
	}
}

func TestMarked(t *testing.T) {
	ins := func(from, to int) render.Span { return render.Span{From: from, To: to, Tag: "ins"} }
	del := func(from, to int) render.Span { return render.Span{From: from, To: to, Tag: "del"} }
	for _, c := range []struct {
		name  string
		block *doc.Node
		spans []render.Span
		html  string
	}{
		{"neighbours, in any order", p(text("a<cd")), []render.Span{ins(3, 4), del(2, 3)}, "<p>a<del>&lt;</del><ins>c</ins>d</p>"},
		{"across marks", p(text("ab"), text("cd", doc.Bold)), []render.Span{ins(2, 4)}, "<p>a<ins>b</ins><strong><ins>c</ins>d</strong></p>"},
		{"Chinese and emoji", p(text("周五😀发布")), []render.Span{del(3, 6)}, "<p>周五<del>😀发</del>布</p>"},
		{"never half a character", p(text("😀😀a")), []render.Span{ins(2, 4)}, "<p>😀<ins>😀</ins>a</p>"},
		{"an inline leaf", p(text("a"), doc.New(doc.HardBreak, nil), text("b")), []render.Span{ins(2, 3)}, "<p>a<ins><br></ins>b</p>"},
		{"a block leaf", doc.New(doc.Divider, nil), []render.Span{del(0, 1)}, "<del><hr></del>"},
		{"code", doc.New(doc.MathBlock, nil, text("x+y")), []render.Span{ins(2, 4)}, `<pre class="math"><code>x<ins>+y</ins></code></pre>`},
		{
			"a lead and a child", item(nil, "ab", p(text("cd"))), []render.Span{ins(3, 7)},
			"<ul><li><p>a<ins>b</ins></p><p><ins>c</ins>d</p></li></ul>",
		},
		{
			"across cells", row("ab", "cd"), []render.Span{del(3, 7)},
			`<div class="table"><table><tbody><tr><td>a<del>b</del></td><td><del>c</del>d</td></tr></tbody></table></div>`,
		},
		{"overlapping and out of range", p(text("abc")), []render.Span{ins(-5, 3), del(2, 99)}, "<p><ins>ab</ins><del>c</del></p>"},
		{"empty or of another tag", p(text("abc")), []render.Span{ins(2, 2), {From: 1, To: 3, Tag: "script"}}, "<p>abc</p>"},
	} {
		t.Run(c.name, func(t *testing.T) { want(t, render.Marked(nil, c.block, c.spans), c.html) })
	}
}

func BenchmarkThousandBlocks(b *testing.B) {
	var blocks []*doc.Node
	for range 250 {
		blocks = append(blocks,
			doc.New(doc.Heading, doc.Attrs{"level": 2}, text("Plans for the launch")),
			p(text(strings.Repeat("We ship on Friday & tell everyone. ", 4)), text("Really", doc.Bold), link("https://example.com/plan")),
			p(text(strings.Repeat("我们周五发布，并通知所有人。", 4))),
			item(nil, "One more thing to do before that"),
		)
	}
	page := doc.New(doc.Doc, nil, blocks...).WithIDs(func() string { return "0123456789" })
	var out []byte
	for b.Loop() {
		out = render.Blocks(out[:0], page.Content)
	}
	b.SetBytes(int64(len(out)))
}
