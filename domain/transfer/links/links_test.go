package links_test

import (
	"fmt"
	"strings"
	"testing"

	"stet/domain/doc"
	"stet/domain/markdown"
	"stet/domain/transfer/links"
)

func numbered(t *testing.T, source string) *doc.Node {
	page, err := markdown.Parse(source)
	if err != nil {
		t.Fatal(err)
	}
	count := 0
	return page.WithIDs(func() string { count++; return fmt.Sprint("b", count) })
}

func TestAddressesBecomeIDs(t *testing.T) {
	pages := map[string]string{"a/Start.md": "START", "b/Price list.md": "PRICES", "b/README.md": "ABOUT", "Cafe\u0301.MD": "CAFE"}
	folder := links.NewFolder("a/Start.md", "b/Price list.md", "b/README.md", "Cafe\u0301.MD", "a/img/plan 1.png", "b/img/plan 1.png", "b/100%.pdf")
	folder.Alias("Costs", "b/Price list.md")
	anchors := links.AnchorsOf(numbered(t, "# C++\n\n## 价格 <span>v2.0</span>\n\n## Notes\n\n## Notes\n\nCheap. ^low\n\n<a name=\"old-name\"></a>Kept\n\n## Long {#short}"))
	for _, story := range []struct{ source, want, missed string }{
		{"[x](../b/Price%20list.md)", "[x](/d/PRICES)", ""},
		{"[x](</b/price list>) [y](../b/) [z](../Caf%C3%A9.md?plain=1)", "[x](/d/PRICES) [y](/d/ABOUT) [z](/d/CAFE)", ""},
		{"[[Price list]] **[[b/Price list#Notes|n]]** [[costs#^low]]", "[Price list](/d/PRICES) [**n**](/d/PRICES#b3) [costs > ^low](/d/PRICES#b5)", ""},
		{"[a](#c) [b](#价格-v20) [c](#notes-1) [d](#old-name) [e](#short)",
			"[a](/d/START#b1) [b](/d/START#b2) [c](/d/START#b4) [d](/d/START#b6) [e](/d/START#b7)", ""},
		{"![[Price list#C++#Notes]]", "![[/d/PRICES#b3]]", ""},
		{"![p](img/plan%201.png)", "![p](/files/a/img/plan1.png)", ""},
		{"![[b/img/plan 1.png|100x20]]", "![](/files/b/img/plan1.png)", "3 b/img/plan 1.png;"},
		{`<p align="center"><img alt="p" src="img/plan 1.png"></p>`, "![p](/files/a/img/plan1.png)", "3 img/plan 1.png;"},
		{"![[100%.pdf]]", "[100%.pdf](/files/b/100%.pdf)", ""},
		{"[x](https://example.org/a.md) [y](/d/OTHER#b)", "[x](https://example.org/a.md) [y](/d/OTHER#b)", ""},
		{"[x](Price%20list) ![i](<plan 1.png>) ![i](b/100%.pdf)", "[x](/d/PRICES) ![i](<plan 1.png>) ![i](b/100%.pdf)", "1 plan 1.png;1 b/100%.pdf;"},
		{"[x](../../b/README.md) [[Gone]] ![i](no.png) [y](#nowhere)", "[x](../../b/README.md) [[Gone]] ![i](no.png) [y](/d/START#nowhere)",
			"0 ../../b/README.md;0 Gone;1 no.png;2 #nowhere;"},
	} {
		missed := ""
		page := links.Resolver{
			Folder: folder, From: "a/Start.md",
			Page:    func(file string) string { return pages[file] },
			Anchors: func(string) links.Anchors { return anchors },
			Attach:  func(file string) string { return "/files/" + strings.ReplaceAll(file, " ", "") },
			Missed:  func(miss links.Miss, address string) { missed += fmt.Sprint(miss, " ", address, ";") },
		}.Resolve(numbered(t, story.source))
		if got := strings.TrimSpace(markdown.Format(page)); got != story.want || missed != story.missed || page.Check() != nil {
			t.Errorf("%s\n got %s, missing %q\nwant %s, missing %q", story.source, got, missed, story.want, story.missed)
		}
	}
}
