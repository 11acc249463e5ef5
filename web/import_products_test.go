package web

import (
	"archive/zip"
	"strings"
	"testing"

	"stet/domain/transfer"
)

// WantLike is WantPage with the title of each page in place of its id, and no ids of files and blocks.
func (s *site) WantLike(page, markdown string) {
	s.t.Helper()
	got := fileAddress.ReplaceAllStringFunc(s.Markdown(page), func(address string) string { return "/files" + address[strings.LastIndex(address, "/"):] })
	for _, other := range s.Ana.Get("/api/v1/documents").OK().Documents {
		for _, block := range s.Ana.Op("query", other.ID, nil).OK().Blocks {
			got = strings.ReplaceAll(got, other.ID+"#"+block.ID, other.ID+"#"+block.Text)
		}
		got = strings.ReplaceAll(got, "/d/"+other.ID, other.Title)
	}
	if got != markdown {
		s.t.Errorf("the page is\n%s\n\nwant\n%s", got, markdown)
	}
}

func TestNotionsMarkdownAndDatabases(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	id := func(digit string) string { return strings.Repeat(digit, 32) }
	const top = "Export-00000000-0000-4000-8000-000000000000/"
	files := folder{
		top + "Home " + id("1") + ".md": "# Home: all\n\n<aside>\n💡 Read **this**\n\n- first\n\n</aside>\n\n- a\n    \n    <aside>\n    🐈\n    \n    Cats\n    \n    </aside>\n\n" +
			"one\ntwo\n\n```html\n<aside>\n```\n\n[Tasks](Wrong/Tasks%20" + id("2") + ".csv) [Up](https://www.notion.so/Home-" + id("1") + "?pvs=21) [zip](Home/data.zip)",
		top + "Home/data.zip":                                "zip",
		top + "Home/Tasks " + id("2") + ".csv":               "\uFEFFName\nCall\n",
		top + "Home/Tasks " + id("2") + "_all.csv":           "\uFEFFName,Tags,For\nCall,\"b, c\",\nCall,a,Home (../Home%20" + id("1") + ".md)\n*Lost*,\"x\ny\",\n@May 1,d,\n",
		top + "Home/Tasks 2222-2222/Call " + id("3") + ".md": "# Call\n\nTags: a\nFor: Home (../../Home%20" + id("1") + ".md)\n\nfirst",
	}
	second := folder{top + "Home/Tasks 2222-2222/Call " + id("4") + ".md": "# Call\n\nTags: b, c\n\nsecond",
		top + "Home/Tasks 2222-2222/@Today " + id("6") + ".md": "# @Today\n\nTags: d"}
	export := zipped(folder{"Export-x-Part-1.zip": zipped(files), "Export-x-Part-2.zip": zipped(second)})
	report := s.Ana.Import(folder{"export.zip": export})
	want(t, "the notes", report.Notes, []transfer.Note{})
	ids := s.WantTree("Home: all", "Home: all/Tasks", "Home: all/Tasks/@Today", "Home: all/Tasks/Call", "Home: all/Tasks/Call")
	s.WantLike(ids["Home: all"], "> [!tip]\n> Read **this**\n>\n> - first\n\n- a\n\n  > [!note]\n  > 🐈 Cats\n\none\\\ntwo\n\n```html\n<aside>\n```\n\n"+
		"[Tasks](Tasks) [Up](Home: all) [zip](/files/data.zip)")
	table, call := ids["Home: all/Tasks"], ids["Home: all/Tasks/Call"]
	s.WantLike(table, "| Name | Tags | For |\n| --- | --- | --- |\n| [Call](Call) | b, c |  |\n| [Call](Call) | a | [Home](Home: all) |\n| \\*Lost\\* | x<br>y |  |\n| [@May 1](@Today) | d |  |")
	s.Ana.Op("export_document", table, nil).WantText(call + ") | b, c")
	s.WantLike(call, "**Tags:** b, c\n\nsecond")
	want(t, "the tags", s.Ana.Op("query", call, nil).OK().Blocks[0].Tags, []string{"b", "c"})
	want(t, "a later export", s.Ana.Import(folder{"another name.zip": export}).Counts(), [4]int{0, 0, 5, 0})
	want(t, "a CSV that was saved again", s.Ana.Import(folder{"Costs " + id("5") + ".csv": "Name;Cost\rDesk;1,5\r"}).Told(transfer.Flawed),
		[]string{"Costs " + id("5") + ".csv: its columns may be wrong"})
}

func TestNotionsHTML(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	const block = "aaaaaaaa-aaaa-aaaa-aaaa-aaaaaaaaaaaa"
	math := func(display, tex string) string {
		return `<span class="katex"><math ` + display + `><mi>x</mi><annotation encoding="application/x-tex">` + tex + `</annotation></math><span>x</span></span>`
	}
	s.Ana.Import(folder{"Plan " + strings.Repeat("1", 32) + ".html": `<article><header><div class="page-header-icon"><span class="icon">🚀</span></div>
<h1 class="page-title">Plan</h1><table class="properties"><tr><th>Tags</th><td><span class="selected-value">a</span><span class="selected-value">b</span></td></tr></table></header>
<nav class="table_of_contents"><div class="table_of_contents-item table_of_contents-indent-0"><a href="#` + block + `">Steps</a></div></nav><h2 id="` + block + `">Steps</h2>
<ol start="1"><li>one</li></ol><ol start="2"><li>two</li></ol><p>and</p><ul class="to-do-list"><li><div class="checkbox checkbox-on"></div> <span>done</span></li></ul>
<ul class="toggle"><li><details open=""><summary>More</summary><p>hidden ` + math("", "a^2") + `</p></details></li></ul>
<figure class="callout"><div><span class="icon">⚠️</span></div><div>Careful<figure class="equation">` + math(`display="block"`, "b &lt; c") + `</figure></div></figure>
<pre class="code"><code class="language-Plain Text">#x</code></pre><p><mark class="highlight-red">red</mark> <mark class="highlight-red_background">lit</mark></p></article>`})
	s.WantLike(s.WantTree("Plan")["Plan"], "**Tags:** a, b\n\n- [Steps](Plan#Steps)\n\n## Steps\n\n1. one\n2. two\n\nand\n\n- [x] done\n\n> [!note]+ More\n> hidden $a^2$\n\n"+
		"> [!warning]\n> Careful\n>\n> $$\n> b < c\n> $$\n\n```\n#x\n```\n\nred ==lit==")
	s.Browser("Ana").Get("/tree").WantText("🚀")
}

func TestConfluence(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	page := func(title, crumb, body, after string) string {
		return `<ol id="breadcrumbs"><li><a href="index.html">Ops : EU</a></li>` + crumb + `</ol><span id="title-text"> Ops : EU : ` + title +
			`</span><div id="content"><div id="main-content">` + body + `</div>` + after + `</div><div id="footer">Generated</div>`
	}
	const home = `<li><a href="Home_1.html">Home</a></li>`
	report := s.Ana.Import(folder{
		"index.html":  `<span id="title-text">Space</span><div id="main-content"></div><a href="Home_1.html">H</a><a href="Zoo_3.html">Z</a><a href="2.html">周</a>`,
		"Home_1.html": page("Home", "", `<a href="2.html#id-周报-Sum">sum</a>`, ""), "Zoo_3.html": page("Zoo", home, "", ""),
		"2.html": page("周报", home, `<h2 id="id-周报-Sum">Sum</h2><img src="attachments/2/7?width=200">
<div class="confluence-information-macro confluence-information-macro-note"><p class="title">Mind</p><div><p>the gap <img class="emoticon" alt="(smile)" src="images/icons/s.png"></p></div></div>
<div class="code panel"><pre data-syntaxhighlighter-params="brush: sql; gutter: false">SELECT 1</pre></div>
<ul class="inline-task-list"><li class="checked">a</li><li>b</li></ul>
<table><tr><th colspan="2">wide</th></tr><tr><td rowspan="2"><ul><li>x</li><li>y</li></ul></td><td>1</td></tr><tr><td>2</td></tr></table>`,
			`<div class="pageSection"><h2 id="attachments">Attachments:</h2><div class="greybox"><img src="images/icons/b.gif"><a href="attachments/2/7">plan.png</a><br><a href="attachments/2/8.txt">log.txt</a></div></div>`),
		"attachments/2/7": "picture", "attachments/2/8.txt": "log", "styles/site.css": "", "images/icons/b.gif": "",
	})
	want(t, "the flaws", report.Told(transfer.Flawed), []string{
		"2.html: merged cells were split, and the first of each has its content", "2.html: lists, code, headings and tables within cells became lines of text",
	})
	want(t, "the notes", len(report.Notes), 2)
	ids := s.WantTree("Home", "Home/Zoo", "Home/周报")
	s.WantLike(ids["Home"], "[sum](周报#Sum)")
	s.WantLike(ids["Home/周报"], "## Sum\n\n![](/files/plan.png)\n\n> [!warning] Mind\n> the gap (smile)\n\n```sql\nSELECT 1\n```\n\n- [x] a\n- [ ] b\n\n"+
		"| wide |  |\n| --- | --- |\n| • x<br>• y | 1 |\n|  | 2 |\n\n## Attachments:\n\n[plan.png](/files/plan.png)\\\n[log.txt](/files/log.txt)")
}

func TestOutlineAndObsidian(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	upload := "uploads/" + strings.Repeat("a", 36) + "/" + strings.Repeat("b", 36) + "/"
	s.Ana.Import(folder{"export.zip": zipped(folder{
		"Team/Q%3A A.md": "# 🚀 Q: A\n\n:::warning\nMind __this__, `__not__`\n\n:::\n\n\\\n+++\nMore\n\nhidden\n\n+++\n\n@[Ana](mention://1/user/2) [kid](./Q%253A%20A/Kid.md#h-part)\n\n" +
			"![](" + upload + "p.png \"right-50 =20x10\")\n\n[a.pdf 1234](" + upload + "a.pdf)",
		"Team/Q%3A A/Kid.md": "# Kid\n\n## Part", "Team/" + upload + "p.png": "", "Team/" + upload + "a.pdf": "",
	}, func(h *zip.FileHeader) { h.Comment = `{"createdAt":"2026-01-01"}` })})
	ids := s.WantTree("Team", "Team/Q: A", "Team/Q: A/Kid")
	s.Browser("Ana").Get("/d/" + ids["Team/Q: A"]).WantText("🚀")
	s.WantLike(ids["Team/Q: A"], "> [!warning]\n> Mind <u>this</u>, `__not__`\n\n> [!note]- More\n> hidden\n\n@Ana [kid](Kid#Part)\n\n![](/files/p.png)\n\n[a.pdf](/files/a.pdf)")

	vault := s.Ana.Import(folder{
		".obsidian/app.json": "{}", "Note.md": "one #todo/now #12 `#no`\ntwo [[nick#^k]]\n\n![[p.png|100]]",
		"deep/Other.md": "---\naliases: [nick]\n---\nkept ^k", "media/p.png": "",
	})
	want(t, "the flaws", vault.Told(transfer.Flawed), []string{"Note.md: the sizes and positions of its images were not kept | p.png"})
	ids, _ = s.Titles()
	s.WantLike(ids["Note"], "one #todo/now #12 `#no`\\\ntwo [nick > ^k](Other#kept ^k)\n\n![](/files/p.png)")
	want(t, "the tags", s.Ana.Op("query", ids["Note"], nil).OK().Blocks[0].Tags, []string{"todo/now"})
}

func TestOutlinesOwnWaysOfWriting(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	picture := "public/" + strings.Repeat("a", 36) + "/" + strings.Repeat("b", 36) + "/p.png"
	cases := [][2]string{
		{`one\ntwo, C:\\new, $\nu__a__$ :tada: at 10:30:15 :no_such:`, "one\\\ntwo, C:\\new, $\\nu__a__$ 🎉 at 10:30:15 :no_such:"},
		{"$$\na \\neq b\n$$", "$$\na \\neq b\n$$"},
		{"__snake_case\\nwords__ and __more__", "<u>snake_case\\\nwords</u> and <u>more</u>"},
		{"```mermaidjs\ngraph TD\n```", "```mermaid\ngraph TD\n```"},
		{"* a\n\n  \n:::tip\n  within\n\n  :::\n* \\\n* c", "- a\n\n  > [!tip]\n  > within\n\n-\n\n- c"},
		{"> said\n>\n> \n:::info\n> noted\n> :::\n\nafter", "> said\n\n> [!info]\n> noted\n\nafter"},
		{"## Set up\n\n[a](https://wiki.example.org./Other.md#h-part) [b](https://wiki.example.org/doc/all-ways-Ab3dEf6hIj#h-set-up)", "## Set up\n\n[a](Other#Part) [b](All ways#Set up)"},
		{` ![A caption](` + picture + ` " =640x480")`, "![A caption](/files/p.png)"},
	}
	var written, read []string
	for _, c := range cases {
		written, read = append(written, c[0]), append(read, c[1])
	}
	report := s.Ana.Import(folder{"All ways.md": "# All ways\n\n" + strings.Join(written, "\n\n"), "Other.md": "# Other\n\n## Part", picture: "p"})
	want(t, "the flaws", report.Told(transfer.Flawed), []string{"All ways.md: the sizes and positions of its images were not kept"})
	s.WantLike(s.WantTree("All ways", "Other")["All ways"], strings.Join(read, "\n\n"))
}

func TestTheReportNamesWhatHTMLSaysAndAPageCannot(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	files, causes := folder{"plain.html": `<p style="line-height: 2">a <b>b</b></p><table><tr><th colspan="1" style="text-align: right">c</th></tr></table>`}, []string{}
	for i, c := range [][2]string{
		{`<img src="https://example.org/a.png" width="20">`, "the sizes and positions"},
		{`<span style="color: red">a</span>`, "the colours"},
		{`<mark class="highlight-red">a</mark>`, "the colours"},
		{`<p style="text-align:center">a</p>`, "the alignment"},
		{`<table><tr><td>a</td></tr></table>`, "a table had no header"},
		{`<div class="column-list">a</div>`, "columns were set"},
		{`<ol type="a"><li>a</li></ol>`, "a list that counted"},
		{`<textarea>a</textarea>`, "the fields of a form"},
		{`<math><mi>a</mi></math>`, "a formula"},
		{`<video src="https://example.org/a.mp4"></video>`, "embedded frames"},
		{`<svg><text>a</text></svg>`, "a drawing"},
		{`<title>` + strings.Repeat("a", 501) + `</title>`, "its title was cut"},
	} {
		name := string(rune('a'+i)) + ".html"
		files[name], causes = c[0], append(causes, name+": "+c[1])
	}
	told := s.Ana.Import(files).Told(transfer.Flawed)
	want(t, "how many flaws", len(told), len(causes))
	for _, cause := range causes {
		wantIn(t, strings.Join(told, "\n"), cause)
	}
	ids, _ := s.Titles()
	s.WantPage(ids["plain"], "a **b**\n\n| c |\n| --: |")
}
