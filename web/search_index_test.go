package web

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"stet/domain/store/storetest"
	"stet/domain/workspace"
)

func TestSearchFollowsEditsButNotProposals(t *testing.T) {
	s := newSite(t)
	page := s.Titled("Plan", "Ship on Friday.\n\nDrop this.\n\n"+strings.Repeat("Other words stay as they are.\n\n", 20))
	s.Ana.WantFound("friday", nil, "Plan")
	block := s.BlockID(page, "Ship on Friday.")
	for _, day := range []string{"Monday", "Tuesday"} {
		s.Ana.Op("update_block", page, P{"block_id": block, "content": "Ship on " + day}).OK()
		s.Ana.WantFound(day+" other", nil, "Plan")
	}
	s.Ana.Op("delete_block", page, P{"block_id": s.BlockID(page, "Drop this.")}).OK()
	staged := s.Agent.Op("update_block", page, P{"block_id": block, "content": "Ship on Sunday"}).OK()
	for _, gone := range []string{"friday", "monday", "drop", "sunday"} {
		s.Agent.WantFound(gone, nil)
	}
	s.Ana.Accept(staged.ShadowID).OK()
	s.Ana.WantFound("sunday", nil, "Plan")
	s.Ana.Undo(staged.RunID).OK()
	s.Ana.WantFound("sunday", nil)
	s.Ana.WantFound("tuesday", nil, "Plan")

	version := s.Ana.Op("export_document", page, nil).OK().Version
	s.Ana.Op("markdown_edit", page, P{"full_content": "All new.", "base_version": version}).OK()
	s.Ana.WantFound("other", nil)
	s.Ana.WantFound("new", nil, "Plan")
}

func TestSearchObeysTheTreeBeforeItsLimit(t *testing.T) {
	s := newSite(t)
	kept, parent := s.Titled("Kept", "One zephyr among many other words."), s.Titled("Zephyr", "")
	for i := range 9 {
		s.Ana.Op("create", "", P{"title": fmt.Sprint("Child ", i), "content": "zephyr zephyr", "parent_id": parent}).OK()
	}
	s.Ana.WantFound("zephyr", P{"limit": 1}, "Zephyr")
	s.Ana.Op("delete_document", parent, nil).OK()
	s.Ana.WantFound("zephyr", P{"limit": 1}, "Kept")
	want(t, "more", s.Ana.Search("zephyr", P{"limit": 1}).More, false)

	s.Browser("Ana").Form("/trash/" + parent + "/restore")
	s.Ana.Op("rename_document", parent, P{"title": "Breeze"}).OK()
	s.Ana.WantFound("bree", nil, "Breeze")
	want(t, "results", len(s.Ana.Search("zephyr", nil).Results), 10)
	s.Ana.WantFound("among", P{"under_id": parent})
	s.Ana.Op("move_document", kept, P{"parent_id": parent}).OK()
	s.Ana.WantFound("among", P{"under_id": parent}, "Kept")

	outsider := workspace.Caller{Workspace: workspace.Workspace{ID: "another"}, Role: workspace.Admin}
	want(t, "pages for another workspace", len(must(s.handlers.Workspace.Readable(t.Context(), outsider, []string{kept}))), 0)
}

func TestSearchCatchesUpWithAnIndexThatIsOldLostOrDamaged(t *testing.T) {
	storetest.OnlySQLite(t)
	s := newSite(t)
	page, file := s.Titled("Plan", "first"), filepath.Join(s.place.Dir, "search.db")
	s.Ana.WantFound("first", nil, "Plan")
	s.shut()
	old := must(os.ReadFile(file))
	s.open()
	s.Ana.Op("update_block", page, P{"block_id": s.BlockID(page, "first"), "content": "second"}).OK()
	s.Titled("Later", "third")
	for _, content := range [][]byte{old, nil, []byte(strings.Repeat("no database ", 500))} {
		s.shut()
		if err := os.WriteFile(file, content, 0o600); err != nil {
			t.Fatal(err)
		}
		s.open()
		s.Ana.WantFound("first", nil)
		s.Ana.WantFound("plan second", nil, "Plan")
		s.Ana.WantFound("third", nil, "Later")
	}
	s.Restart()
	s.Ana.WantFound("plan", nil, "Plan")
}

func TestSearchRanksFiltersAndRefuses(t *testing.T) {
	s := newSite(t)
	s.Titled("Release checklist", "Steps.")
	s.Titled("Release checklist for phones", "Steps.")
	together := s.Titled("Together", "Follow the release checklist.")
	s.Titled("Apart", "Release, release, release.\n\nChecklist, checklist. 回滚步骤")
	s.Ana.WantFound("release checklist", nil, "Release checklist", "Release checklist for phones", "Together", "Apart")
	s.Ana.WantFound("what must we follow?", P{"any_word": true}, "Together")
	s.Ana.WantFound("我们如何回滚？", P{"any_word": true}, "Apart")

	mei := s.Member("Mei", workspace.Editor)
	mei.Op("update_block", together, P{"block_id": s.BlockID(together, "Follow the release checklist."), "tags": []string{"Runbook"}}).OK()
	s.Ana.WantFound("", P{"tag": "runbook"}, "Together")
	meiID := must(s.handlers.Live.Authors(t.Context(), together))[1].ID
	s.Ana.WantFound("release", P{"author_id": meiID}, "Together")
	day := func(offset int) string { return time.Now().UTC().AddDate(0, 0, offset).Format(time.DateOnly) }
	s.Ana.WantFound("follow", P{"edited_after": day(-1), "edited_before": day(0)}, "Together")
	s.Ana.WantFound("follow", P{"edited_after": day(2)})
	s.Ana.WantFound("follow", P{"edited_before": day(-2)})

	s.Ana.Op("search_documents", "", P{"query": strings.Repeat("字", 257)}).WantError("too_large", "256")
	s.Ana.Op("search_documents", "", P{"query": " "}).WantError("invalid_request", "empty")
	s.Ana.Op("search_documents", "", P{"query": "a", "limit": 201}).WantError("invalid_request", "limit")
	s.Ana.Op("search_documents", "", P{"query": "a", "edited_after": "May"}).WantError("invalid_request", "edited_after")
	s.Ana.Op("search_documents", "", P{"query": "a", "under_id": "none"}).WantError("not_found", "none")
	var longest []string
	for r := range rune(128) {
		longest = append(longest, string('一'+r))
	}
	s.Ana.WantFound(strings.Join(longest, " "), nil)
}

func TestResultsMarkTheMatchAndStayText(t *testing.T) {
	s := newSite(t)
	page := s.Titled("<b>Title</b>", "Use `<img src=x>` in Ｃafés.")
	s.Member("Vic", workspace.Viewer)
	s.Browser("Vic").Get("/search?q=cafe+%3Cimg").WantStatus(http.StatusOK).
		WantText("&lt;b&gt;Title", "Use &lt;<mark>img</mark> src=x&gt; in <mark>Ｃafé</mark>s.", "/d/"+page+"#"+s.BlockID(page, "Use <img src=x> in Ｃafés.")).
		WantNoText("<img src=x", "<b>Title")
}
