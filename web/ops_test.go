package web

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
)

const table = "| Level | Every |\n| --- | --- |\n| SEV 1 | hour |\n| SEV 2 | day |"

// A parameter whose value starts with @ stands for the id of the block with that text.
var edits = []struct {
	name, page, operation string
	config                P
	kinds, want           string
}{
	{"append", "One", "create_block", P{"content": "Two\n\n## Three"}, "insert insert", "One\n\nTwo\n\n## Three"},
	{"write in an empty page", "", "create_block", P{"content": "One"}, "insert", "One"},
	{"insert below front matter", "---\na: b\n---\n\nOne", "create_block", P{"content": "Top", "before_block_id": "@a: b"}, "insert", "---\na: b\n---\n\nTop\n\nOne"},
	{"join a list", "7. Drain\n8. Refill", "create_block", P{"content": "1. Rinse", "after_block_id": "@Drain"}, "insert", "7. Drain\n8. Rinse\n9. Refill"},
	{"nest an item", "- a", "create_block", P{"content": "- b", "parent_block_id": "@a"}, "insert", "- a\n  - b"},
	{"add a row", table, "create_block", P{"content": "| SEV 0 | minute |", "before_text": "SEV 1"}, "insert",
		"| Level | Every |\n| --- | --- |\n| SEV 0 | minute |\n| SEV 1 | hour |\n| SEV 2 | day |"},
	{"plain text keeps the type", "## Old", "update_block", P{"match_text": "Old", "content": "New *one*"}, "update", "## New *one*"},
	{"Markdown changes it", "Old", "update_block", P{"block_id": "@Old", "content": "- [x] Done"}, "update", "- [x] Done"},
	{"an item keeps its number and children", "7. Drain\n   - slowly\n8. Refill", "update_block", P{"block_id": "@Drain", "content": "Empty"}, "update",
		"7. Empty\n   - slowly\n8. Refill"},
	{"code is taken as it is", "```sh\nls\n```", "update_block", P{"block_id": "@ls", "content": "# list\nls *"}, "update", "```sh\n# list\nls *\n```"},
	{"or with its fences", "```sh\nls\n```", "update_block", P{"block_id": "@ls", "content": "```go\nf()\n```"}, "update", "```go\nf()\n```"},
	{"rewrite a row", table, "update_block", P{"match_text": "SEV 2", "content": "| SEV 2 | **week** |"}, "update", strings.Replace(table, "day", "**week**", 1)},
	{"a numbered heading stays one", "## 1. Intro", "update_block", P{"match_text": "Intro", "content": "1. *Start*"}, "update", "## 1. *Start*"},
	{"an item with its indent is no code", "- a\n  - b\n    - c", "update_block", P{"block_id": "@c", "content": "    - d\n    - e"}, "update insert", "- a\n  - b\n    - d\n    - e"},
	{"more of an item stays in it", "1. a\n2. b", "update_block", P{"block_id": "@a", "content": "Run:\n```\nls\n```"}, "update insert", "1. Run:\n   ```\n   ls\n   ```\n2. b"},
	{"prose after fences is no code", "```sh\nls\n```", "update_block", P{"block_id": "@ls", "content": "```sh\npwd\n```\n\nWhy"}, "update insert", "```sh\npwd\n```\n\nWhy"},
	{"a table given for its header", table, "update_block", P{"match_text": "Level", "content": strings.Replace(table, "day", "week", 1)}, "update", strings.Replace(table, "day", "week", 1)},
	{"or for one of its rows", table, "update_block", P{"match_text": "SEV 2", "content": strings.Replace(table, "day", "week", 1)}, "update", strings.Replace(table, "day", "week", 1)},
	{"prose after the last row follows the table", table, "create_block", P{"after_text": "SEV 2", "content": "Ask first."}, "insert", table + "\n\nAsk first."},
	{"replace around a link", "See the [guide](/a) or `help` here", "replace_text", P{"find": "See the guide or help here", "replace": "Read the guide and help now"}, "update", "Read the [guide](/a) and `help` now"},
	{"bold does not spread", "**注意：**周五发布", "replace_text", P{"find": "注意：周五", "replace": "警告：周一"}, "update", "**警告：**周一发布"},
	{"nor does it break up", "**a b** c", "replace_text", P{"find": "a b", "replace": "x a y z"}, "update", "**x a y z** c"},
	{"replace across formatting", "The **product** owner signs", "replace_text", P{"find": "product owner", "replace": "product lead"}, "update", "The **product** lead signs"},
	{"replace inside formatting", "See [the old guide](/a) now", "replace_text", P{"find": "old", "replace": "new"}, "update", "See [the new guide](/a) now"},
	{"the replacement stays text", "a X b", "replace_text", P{"find": "X", "replace": "*<b>*"}, "update", `a \*\<b>\* b`},
	{"replace everywhere", "调度 and 调度\n\n- 调度器", "replace_text", P{"find": "调度", "replace": "编排", "match_scope": "document"}, "update update", "编排 and 编排\n\n- 编排器"},
	{"replace the first two", "x x\n\nx", "replace_text", P{"find": "x", "replace": "y", "match_scope": "document", "max_replacements": 2}, "update", "y y\n\nx"},
	{"delete with children", "- a\n  - b\n- c", "delete_block", P{"block_id": "@a"}, "delete", "- c"},
	{"delete the last block", "Only", "delete_block", P{"match_text": "Only"}, "delete", ""},
	{"move", "A\n\nB\n\nC", "move_block", P{"block_id": "@A", "after_block_id": "@B"}, "move", "B\n\nA\n\nC"},
	{"move into an item", "- a\n\nB", "move_block", P{"block_id": "@B", "parent_block_id": "@a"}, "move", "- a\n\n  B"},
	{"move a table's last row", "| a |\n| - |\n\nx\n\n| b |\n| - |", "move_block", P{"block_id": "@a", "after_block_id": "@b"}, "delete move", "x\n\n| b |\n| --- |\n| a |"},
	{"later steps see earlier ones", "A", "batch_ops", P{"ops": []P{
		{"operation": "create_block", "content": "B"}, {"operation": "replace_text", "config": P{"find": "B", "replace": "C"}},
	}}, "insert", "A\n\nC"},
	{"a second paragraph in one item is one change", "- a\n- b\n- c", "markdown_edit", P{"edits": []P{{"search": "- b", "replace": "- b\n\n  more"}}}, "insert", "- a\n\n- b\n\n  more\n\n- c"},
	{"edit as Markdown", "# T\n\n- a\n- b", "markdown_edit", P{"edits": []P{{"search": "- b", "replace": "- **b**\n- c"}}}, "update insert", "# T\n\n- a\n- **b**\n- c"},
}

func (s *site) resolve(page string, config P) P {
	resolved := P{}
	for name, value := range config {
		if text, ok := value.(string); ok && strings.HasPrefix(text, "@") {
			value = s.BlockID(page, text[1:])
		}
		resolved[name] = value
	}
	return resolved
}

func TestAnEditGivesOnePageWhoeverMakesIt(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	for _, edit := range edits {
		t.Run(edit.name, func(t *testing.T) {
			s.t = t
			own := s.Page(edit.page)
			applied := s.Ana.Op(edit.operation, own, s.resolve(own, edit.config)).OK()
			want(t, "a person's write", []any{applied.RequiresReview, applied.Version > 1, kinds(applied.Changes)}, []any{false, true, edit.kinds})
			s.WantPage(own, edit.want)

			page := s.Page(edit.page)
			before := s.Ana.Op("query", page, nil).OK()
			config := s.resolve(page, edit.config)
			config["dry_run"] = true
			tried := s.Agent.Op(edit.operation, page, config).OK()
			want(t, "a dry run", []string{kinds(tried.Changes), tried.ShadowID}, []string{edit.kinds, ""})
			s.Ana.Op("document_info", page, nil).WantText(`"open_shadow_ids":[]`)

			delete(config, "dry_run")
			staged := s.Agent.Op(edit.operation, page, config).OK()
			want(t, "an agent's write", []any{staged.RequiresReview, staged.Version, kinds(staged.Changes)}, []any{true, 1, edit.kinds})
			want(t, "the page before review", s.Ana.Op("query", page, nil).OK(), before)
			want(t, "the page through the shadow", strings.TrimSuffix(s.Agent.Op("export_document", page, P{"shadow_id": staged.ShadowID}).OK().Content, "\n"), edit.want)
			want(t, "status", s.Ana.Accept(staged.ShadowID).OK().Status, "merged")
			s.WantPage(page, edit.want)

			want(t, "conflicts", len(s.Ana.Undo(staged.RunID).OK().Conflicts), 0)
			want(t, "the blocks after undo", s.Ana.Op("query", page, nil).OK().Blocks, before.Blocks)
			s.Ana.Post("/api/v1/runs/"+staged.RunID+"/redo", P{}).OK()
			s.WantPage(page, edit.want)
		})
	}
}

func TestATableWithAnotherColumnKeepsItsTags(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	const wider = "| Who | Level | Every |\n| --- | --- | --- |\n| Mei | SEV 1 | hour |\n| Bo | SEV 2 | day |"
	for operation, config := range map[string]P{
		"update_block":  {"match_text": "Level", "content": wider},
		"markdown_edit": {"full_content": wider, "base_version": 2},
	} {
		page := s.Page(table)
		s.Ana.Op("update_block", page, P{"match_text": "SEV 2", "tags": []string{"ours"}}).OK()
		s.Ana.Accept(s.Agent.Op(operation, page, config).OK().ShadowID).OK()
		s.WantPage(page, wider)
		s.Ana.Op("query", page, P{"tags": []string{"ours"}}).WantText("Bo").WantNoText("Mei")
	}
}

func TestBadInputNamesItsCauseAndChangesNothing(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	const content = "Ship on Friday.\n\nShip it.\n\n- a\n  - b\n\n" + table
	page := s.Page(content)
	for _, c := range []struct {
		operation   string
		config      P
		code, cause string
	}{
		{"edit", nil, "invalid_request", "replace_text"},
		{"replace_text", P{"search": "a", "replace": "b"}, "invalid_request", `no parameter "search"; did you mean find?`},
		{"replace_text", P{"find": "a", "replace": "b", "dryRun": true}, "invalid_request", "did you mean dry_run?"},
		{"replace_text", P{"find": "a", "replace": "b", "colour": 1}, "invalid_request", `"colour"; choose from block_id`},
		{"update_block", P{"blok_id": "@a"}, "invalid_request", "did you mean block_id?"},
		{"update_block", P{"block_id": "@a", "text": "x"}, "invalid_request", "did you mean content?"},
		{"insert_block", nil, "invalid_request", "did you mean create_block?"},
		{"export_document", P{"format": "html"}, "invalid_request", "did you mean output_format?"},
		{"format_for_llm", P{"format": "text"}, "invalid_request", "did you mean plain?"},
		{"markdown_edit", P{"edits": []P{{"search": "Friday", "with": "x"}}}, "invalid_request", "did you mean replace?"},
		{"markdown_edit", P{"edits": []P{{"search": "Friday", "replace": nil}}}, "invalid_request", "needs the parameter replace"},
		{"markdown_edit", P{"edits": []any{nil}}, "invalid_request", "search"},
		{"batch_ops", P{"ops": []P{{"operation": "create_block", "content": "x", "dry_run": true}}}, "invalid_request", "beside ops"},
		{"batch_ops", P{"ops": []P{{"operation": "create_block", "content": "x", "document_id": "other"}}}, "invalid_request", "beside ops"},
		{"restore_from_export", P{"snapshot": "# Plan"}, "invalid_request", "export_document"},
		{"restore_from_export", P{"snapshot": `{"stet_snapshot":2,"page":{}}`}, "invalid_request", "format 2"},
		{"restore_from_export", P{"snapshot": `{"stet_snapshot":1,"page":null}`}, "invalid_request", "snapshot"},
		{"restore_from_export", P{"snapshot": `{"stet_snapshot":1,"page":{"type":"doc","content":[{"type":"paragraph"}]}}`}, "invalid_request", "id is missing"},
		{"extract_items", P{"combine": "selected", "indexes": []int{99}}, "invalid_request", "there are"},
		{"extract_items", P{"seed": 1}, "invalid_request", "random"},
		{"replace_text", P{"find": "a"}, "invalid_request", "needs the parameter replace"},
		{"replace_text", P{"find": 1, "replace": "b"}, "invalid_request", "find must be a string"},
		{"replace_text", P{"find": "", "replace": "b"}, "invalid_request", "find is empty"},
		{"replace_text", P{"find": "Ship on Fryday", "replace": "b"}, "text_not_found", "Fryday"},
		{"replace_text", P{"find": "Ship", "replace": "b"}, "ambiguous_match", "2 places"},
		{"replace_text", P{"find": "it", "replace": "b", "base_version": 9}, "stale_version", "no version 9"},
		{"replace_text", P{"find": "it", "replace": "b", "dry_run": "yes"}, "invalid_request", "dry_run must be true or false"},
		{"replace_text", P{"find": "it", "replace": "b\x00"}, "invalid_request", "NUL"},
		{"update_block", P{"block_id": "nope", "content": "x"}, "block_not_found", "nope"},
		{"update_block", P{"block_id": "@a"}, "invalid_request", "needs content"},
		{"update_block", P{"block_id": "@a", "priority": "urgent"}, "invalid_request", "critical"},
		{"update_block", P{"block_id": "@a", "tags": []string{" "}}, "invalid_request", "tags"},
		{"update_block", P{"match_text": "SEV 1", "content": "| a | b | c |"}, "invalid_request", "2 cells"},
		{"update_block", P{"match_text": "SEV 1", "content": "SEV 1 daily"}, "invalid_request", "2 cells"},
		{"create_block", P{"after_text": "SEV 1", "content": "Prose"}, "invalid_request", "2 cells"},
		{"create_block", P{"content": " "}, "invalid_request", "empty"},
		{"create_block", P{"content": strings.Repeat(">", 500)}, "too_large", "nested"},
		{"create_block", P{"content": "x", "parent_block_id": "@Ship it."}, "invalid_request", "holds no other blocks"},
		{"create_block", P{"content": "x", "after_block_id": "@a", "before_block_id": "@b"}, "invalid_request", "only one"},
		{"move_block", P{"block_id": "@a", "parent_block_id": "@b"}, "invalid_request", "into itself"},
		{"move_block", P{"match_text": "SEV 1"}, "invalid_request", "tables hold rows"},
		{"batch_ops", P{"ops": []P{{"operation": "create_block", "content": "x"}, {"operation": "delete_block", "block_id": "nope"}}}, "block_not_found", "ops[1]"},
		{"batch_ops", P{"ops": []P{{"operation": "delete_document"}}}, "invalid_request", "ops[0]"},
		{"batch_ops", P{"ops": slices.Repeat([]P{{"operation": "create_block", "content": "x"}}, 101)}, "too_large", "100"},
		{"markdown_edit", P{"full_content": "x"}, "invalid_request", "base_version"},
		{"markdown_edit", P{"edits": []P{{"search": "Ship", "replace": "x"}}}, "ambiguous_match", "2 times"},
		{"query", P{"types": []string{"header"}}, "invalid_request", "heading1"},
		{"rename_document", P{"title": strings.Repeat("长", 501)}, "too_large", "500"},
		{"move_document", P{"parent_id": page}, "invalid_request", "into itself"},
	} {
		for _, caller := range []*client{s.Ana, s.Agent} {
			caller.Op(c.operation, page, s.resolve(page, c.config)).WantError(c.code, c.cause)
		}
	}
	for body, cause := range map[string]string{
		`{"operation": "query",`: "not valid JSON", `[]`: "must be an object", `{"operation":"query","config":3}`: "config must be an object",
		"{\"operation\":\"create\",\"content\":\"\xff\"}": "UTF-8", `{"operation":"create","title":"a","config":{"title":"b"}}`: "give it once",
		`{"operation":"diff_document"}`: "document_id", `{"operation":"query"}`: "document_id", strings.Repeat("[", 100_000): "must be an object",
	} {
		s.Ana.Do(http.MethodPost, "/api/v1/ops", "application/json", strings.NewReader(body)).WantError("invalid_request", cause)
	}
	s.Ana.Op("query", "nope", nil).WantError("not_found", "nope")
	s.Ana.Op("create", "", P{"content": strings.Repeat("x", 9<<20)}).WantError("too_large", "8 MiB")

	s.WantPage(page, content)
	s.Ana.Op("document_info", page, nil).WantText(`"version":1,`, `"open_shadow_ids":[]`)
	want(t, "pages", len(s.Ana.Get("/api/v1/documents").OK().Documents), 1)
}

func TestAMissOffersTheNearestBlocks(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	page := s.Page("Ship on Friday.\n\nNothing alike.\n\nShip on Monday.")
	near := s.Agent.Op("delete_block", page, P{"match_text": "ship on friday"}).WantError("text_not_found", "").Error.Candidates
	want(t, "the nearest", fmt.Sprint(near), fmt.Sprintf("[{%s Ship on Friday.}]", s.BlockID(page, "Ship on Friday.")))
	want(t, "candidates", len(s.Agent.Op("delete_block", page, P{"match_text": "Ship on"}).WantError("ambiguous_match", "").Error.Candidates), 2)

	page = s.Page("Ship on **Friday**.\n\n- Rest on **Friday**\n\n" + table)
	offered := func(search, code string) (texts []string) {
		for _, c := range s.Agent.Op("markdown_edit", page, P{"edits": []P{{"search": search, "replace": "x"}}}).WantError(code, "").Error.Candidates {
			texts = append(texts, c.Text)
		}
		return texts
	}
	want(t, "Markdown to copy", offered("Ship on Friday.", "text_not_found"), []string{"Ship on **Friday**."})
	want(t, "Markdown to choose from", offered("on **Friday**", "ambiguous_match"), []string{"Ship on **Friday**.", "- Rest on **Friday**"})
	want(t, "rows", len(offered("| SEV", "ambiguous_match")), 2)
	s.Ana.Post("/api/v1/shadows/x/accept", P{"changeIds": []string{}}).WantError("invalid_request", "did you mean change_ids?")
}

func TestAWriteOnAnOldVersionIsMergedOrRefused(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	page := s.Page("Ship on Friday at noon.\n\nEnd")
	s.Ana.Op("replace_text", page, P{"find": "noon", "replace": "ten"}).OK()
	s.Ana.Op("markdown_edit", page, P{"full_content": "Ship on Monday at noon.\n\nEnd", "base_version": 1}).OK()
	s.WantPage(page, "Ship on Monday at ten.\n\nEnd")
	s.Ana.Op("markdown_edit", page, P{"full_content": "End", "base_version": 1}).WantError("stale_version", "version 3")
	s.WantPage(page, "Ship on Monday at ten.\n\nEnd")

	const added = "Top\n\nShip on Monday at ten.\n\n- a\n  - b\n\n| h |\n| --- |\n| r |\n\nEnd\n\nSame\n\nSame"
	for range 2 {
		s.Ana.Op("markdown_edit", page, P{"full_content": added, "base_version": 3}).OK()
		s.WantPage(page, added)
	}
	more := strings.Replace(added, "End", "Top\n\nEnd", 1) + "\n\n*Same*"
	staged := s.Agent.Op("markdown_edit", page, P{"full_content": more, "base_version": 3}).OK()
	want(t, "what the page lacks", kinds(s.Ana.Accept(staged.ShadowID).OK().Changes), "insert insert")
	s.WantPage(page, more)
}

func TestWholePageMarkdownKeepsWhatMarkdownCannotSay(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	const content = "Ask [@Mei](mention:m1) by noon\n\n![[Plan]]\n\n![chart](/files/a.png)"
	page := s.Page(content)
	s.Ana.Op("update_block", page, P{"match_text": "noon", "priority": "high", "tags": []string{"spec"}}).OK()
	read := s.Agent.Op("export_document", page, nil).OK()
	blocks := s.Ana.Op("query", page, nil).OK().Blocks
	staged := s.Agent.Op("markdown_edit", page, P{"full_content": strings.Replace(read.Content, "noon", "five", 1), "base_version": read.Version}).OK()
	want(t, "changes", kinds(staged.Changes), "update")
	s.Ana.Accept(staged.ShadowID).OK()
	s.WantPage(page, strings.Replace(content, "noon", "five", 1))
	blocks[0].Text = "Ask @Mei by five"
	want(t, "blocks", s.Ana.Op("query", page, nil).OK().Blocks, blocks)
}
