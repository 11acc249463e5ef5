package web

import (
	"fmt"
	"mime"
	"net/http"
	"slices"
	"strings"
	"testing"
)

func TestReadsFilterBlocks(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	page := s.Page("# Spec\n\nIntro 介绍\n\n- [ ] Must *work*\n  - fast\n\n" + table)
	s.Ana.Op("update_block", page, P{"match_text": "Must", "priority": "critical", "tags": []string{"spec", "v1"}}).OK()
	s.Ana.Op("update_block", page, P{"match_text": "Intro", "priority": "medium"}).OK()

	all := s.Agent.Op("query", page, nil).WantText(`"block_count":8`).OK().Blocks
	want(t, "types", each(all, func(b block) string { return b.Type }), "heading1 paragraph todo_item bullet_list table_view table_row table_row table_row")
	want(t, "parents", []string{all[2].ParentID, all[3].ParentID, all[5].ParentID}, []string{"", all[2].ID, all[4].ID})
	s.Agent.Op("query", page, P{"min_priority": "medium"}).WantText(`"character_count":17`, `"plain_text":"Intro 介绍\nMust work"`)

	for _, c := range []struct {
		config    P
		want      string
		truncated bool
	}{
		{P{"tags": []string{"spec"}}, "- [ ] Must *work*", false},
		{P{"types": []string{"heading1", "table_view"}}, "# Spec\n\n" + table, false},
		{P{"format": "plain", "min_priority": "medium"}, "Intro 介绍\nMust work", false},
		{P{"max_chars": 20}, "# Spec\n\nIntro 介绍", true},
		{P{"max_chars": 3}, "# S", true},
		{P{"format": "structured", "types": []string{"heading1"}}, fmt.Sprintf(`[{"id":%q,"type":"heading1","markdown":"# Spec"}]`, all[0].ID), false},
		{P{"include_metadata": true, "tags": []string{"v1"}}, "<!-- id=" + all[2].ID + ` type=todo_item priority=critical tags="spec,v1" -->` + "\n- [ ] Must *work*", false},
	} {
		got := s.Agent.Op("format_for_llm", page, c.config).OK()
		want(t, fmt.Sprint(c.config), []any{got.Content, got.Truncated}, []any{c.want, c.truncated})
	}
}

func TestImportAndExportFormats(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	for format, c := range map[string][2]string{
		"markdown": {"\uFEFF# A\r\n\r\nb *c*\r\n", "# A\n\nb *c*"}, "html": {"<h1>A</h1><p>b <em>c</em></p>", "# A\n\nb *c*"}, "text": {"# A *c*", `\# A \*c\*`},
	} {
		s.WantPage(s.Ana.Op("import_document", "", P{"title": "T", "content": c[0], "format": format}).OK().DocumentID, c[1])
	}
	page := s.Page("<script>alert(1)</script>\n\n[x](javascript:alert(1)) **b**")
	want(t, "text", s.Ana.Op("export_document", page, P{"output_format": "text"}).OK().Content, "<script>alert(1)</script>\nx b")
	s.Ana.Op("export_document", page, P{"output_format": "html"}).WantText("<strong>b</strong>", "&lt;script&gt;").WantNoText("<script>", "javascript:")
}

func TestListingPagesByCursor(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	parent := s.Page("")
	for i := range 4 {
		s.Ana.Op("create", "", P{"title": fmt.Sprint(i), "parent_id": parent}).OK()
	}
	seen := map[string]bool{}
	for cursor, more := "", true; more; {
		listing := s.Agent.Get("/api/v1/documents?limit=2&cursor=" + cursor).OK()
		for _, page := range listing.Documents {
			seen[page.ID] = true
		}
		cursor, more = listing.NextCursor, listing.NextCursor != ""
	}
	want(t, "pages", len(seen), 5)
	first := s.Agent.Op("list_documents", "", P{"parent_id": parent, "limit": 3}).OK()
	rest := s.Agent.Op("list_documents", "", P{"parent_id": parent, "cursor": first.NextCursor}).OK()
	want(t, "children", []string{first.Documents[0].Title, first.Documents[2].ParentID, rest.Documents[0].Title}, []string{"0", parent, "3"})
	s.Agent.Get("/api/v1/documents?cursor=x").WantError("invalid_request", "cursor")
	s.Agent.Get("/api/v1/documents?limit=5000").WantError("invalid_request", "1000")
}

func TestUsersTextStaysTextOnEveryScreen(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	const hostile = `</script></textarea><img src=x onerror="alert(1)">`
	page := s.Ana.Op("create", "", P{"title": hostile, "content": "a `" + hostile + "`"}).OK().DocumentID
	staged := s.AgentOf("Ana", hostile, "all").Op("replace_text", page, P{"find": "a ", "replace": hostile}).OK()
	browser := s.Browser("Ana")
	s.Ask(s.Ana, page, "delete '"+hostile+"?'", nil)
	browser.Form("/chat", "page", page, "text", hostile).WantNoText("<img src=x")
	for _, path := range []string{"/d/" + page, "/d/" + page + "?view=side", "/reviews", "/reviews/" + staged.ShadowID, "/chat"} {
		browser.Get(path).WantText("onerror").WantNoText("<img src=x")
	}
	s.Ana.Accept(staged.ShadowID).OK()
	imported := s.Ana.Send("", folder{`<img src=x onerror=a>.md`: "[gone](<onerror.md>)", `<img src=x onerror=b>.bin`: "x"})
	s.Ana.Await(imported)
	for _, path := range []string{"/d/" + page + "/history?from=1", "/d/" + page + "/export?format=html", "/imports/" + imported.result.ID, "/audit"} {
		browser.Get(path).WantStatus(http.StatusOK).WantText("onerror").WantNoText("<img src=x")
	}
}

func TestNamesStayTextInHeaders(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	const name = "a\"; filename=b.html; c\r\nSet-Cookie: d=e"
	page := s.Ana.Op("create", "", P{"title": name, "content": "One"}).OK().DocumentID
	file, browser := s.Ana.Upload(page, name+".txt", strings.NewReader("x")).FileURL(), s.Browser("Ana")
	for path, ending := range map[string]string{file: "d=e.txt", "/d/" + page + "/export": "d=e.md"} {
		header := browser.Get(path).WantStatus(http.StatusOK).Header
		_, given, err := mime.ParseMediaType(header.Get("Content-Disposition"))
		if err != nil || len(given) != 1 || !strings.HasSuffix(given["filename"], ending) || strings.ContainsAny(given["filename"], "\r\n") {
			t.Errorf("%s has the header %q: %v", path, header.Get("Content-Disposition"), err)
		}
		want(t, "a cookie from the name", slices.Contains(header.Values("Set-Cookie"), "d=e"), false)
	}
}
