package web

import (
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"stet/domain/live"
	"stet/domain/store"
	"stet/domain/workspace"
)

// sittings reads the side panel's list as "from-to who", the latest first.
func sittings(browser *client, page string) string {
	entry := regexp.MustCompile(`(?s)href="[^"]*from=(\d+)&amp;to=(\d+)".*?<span>(.*?)</span>`)
	var list []string
	for _, m := range entry.FindAllStringSubmatch(browser.Get("/versions?page="+page).Body, -1) {
		list = append(list, fmt.Sprintf("%s-%s %s", m[1], m[2], m[3]))
	}
	return strings.Join(list, " | ")
}

func TestHistoryGroupsByAuthorAndTenMinutes(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	mei, browser := s.Member("Mei", workspace.Editor), s.Browser("Ana")
	page := s.Page("Start")
	add := func(writers ...*client) {
		for _, writer := range writers {
			writer.Op("create_block", page, P{"content": "more"}).OK()
		}
	}
	add(s.Ana, s.Ana, s.Ana, mei)
	want(t, "one after the other", sittings(browser, page), "4-5 Mei | 1-4 Ana | 0-1 Ana")

	if err := s.db.Write(t.Context(), func(tx *store.Tx) error {
		return tx.Exec(`UPDATE commits SET created_at = created_at - 11*60*1000 WHERE version <= 2`)
	}); err != nil {
		t.Fatal(err)
	}
	add(s.Ana, mei)
	run := s.Run(page, "Start again")
	s.Ana.Undo(run).OK()
	want(t, "at once, and after a pause", sittings(browser, page), "8-9 Ana undid a run | 7-8 Bot, for Ana | 2-7 Ana, Mei | 1-2 Ana | 0-1 Ana")

	browser.Form("/d/"+page+"/versions/4/name", "name", "Sent to legal").WantStatus(http.StatusOK)
	browser.Get("/versions?page=" + page).WantText("Sent to legal")
	want(t, "around a named version", sittings(browser, page), "8-9 Ana undid a run | 7-8 Bot, for Ana | 4-7 Ana, Mei | 2-4 Ana | 1-2 Ana | 0-1 Ana")
}

func TestRestoringIsANewCommit(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	const first = "Keep\n\n- a\n  - b\n\nOld words"
	page := s.Page(first)
	item, nested, words := s.BlockID(page, "a"), s.BlockID(page, "b"), s.BlockID(page, "Old words")
	s.Run(page, "Keep\n\nNew words\n\nAdded")
	want(t, "diff", kinds(s.Agent.Op("diff_document", page, P{"from_version": 1}).OK().Changes), "delete update insert")

	for _, step := range [][2]string{
		{words, "Keep\n\nOld words\n\nAdded"},
		{s.BlockID(page, "Added"), "Keep\n\nOld words"},
		{nested, "Keep\n\n- b\n\nOld words"},
		{item, first},
	} {
		s.Ana.Op("restore_version", page, P{"version": 1, "block_id": step[0]}).OK()
		s.WantPage(page, step[1])
	}
	want(t, "version", s.Ana.Op("restore_version", page, P{"version": 2}).OK().Version, 7)
	s.WantPage(page, "Keep\n\nNew words\n\nAdded")
	s.Ana.Op("restore_version", page, P{"version": 8}).WantError("invalid_request", "1 to 7")
}

func TestARestoreKeepsWhatWasTypedAfterItsPreview(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	page, browser := s.Page("One\n\nTwo"), s.Browser("Ana")
	s.Write(page, "One", "Uno")
	browser.Get("/d/"+page+"/restore?version=1").WantText("seen=2", "1 change")
	s.Write(page, "Two", "Two and mine")
	browser.Form("/d/" + page + "/restore?version=1&seen=2")
	s.WantPage(page, "One\n\nTwo and mine")
}

func TestWhoWroteThis(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	page := s.Page("First\n\nSecond\n\nThird")
	run := s.Run(page, "First\n\nSecond by the agent\n\nThird")
	s.Member("Mei", workspace.Editor).Op("replace_text", page, P{"find": "Third", "replace": "Last"}).OK()
	body := s.Browser("Ana").Get("/d/" + page + "/authors").WantText("/runs/" + run).Body
	found := regexp.MustCompile(`(?s)class="passage.*?>([^<>]+)</a>.*?<p [^>]*>(.*?)</p>`).FindAllStringSubmatch(body, -1)
	want(t, "passages", each(found, func(m []string) string { return m[1] + ": " + m[2] + ";" }), "Ana: First; Bot, for Ana: Second by the agent; Mei: Last;")
}

func TestALongHistoryIsListedInPartsAndKeepsItsAuthors(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	page := s.Page("First\n\nSecond\n\nThird")
	s.Member("Mei", workspace.Editor)
	s.Browser("Mei").Socket(page, "tab", 1).Edit(1, 1, typing(9, "e"))
	browser := s.Browser("Ana")
	browser.Socket(page, "tab", 2).Edit(1, 2, typing(18, "h"))
	// Ana's key is repeated for three sittings of 6,000.
	if err := s.db.Write(t.Context(), func(tx *store.Tx) error {
		return tx.Exec(`WITH RECURSIVE more (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM more WHERE n < 17999)
			INSERT INTO commits SELECT page_id, version + n, origin, action, member_id, run_id, client, seq + n,
				created_at + n / 6000 * 3600000, blocks, checksum, steps FROM commits, more WHERE version = 3`)
	}); err != nil {
		t.Fatal(err)
	}
	want(t, "the latest part", sittings(browser, page), "12002-18002 Ana")
	browser.Get("/versions?page=" + page).WantText("from=12002")
	want(t, "authors", each(must(s.handlers.Live.Authors(t.Context(), page)), func(m workspace.Member) string { return m.Name }), "Ana Mei")

	var versions []int
	if err := s.handlers.Live.LastWrites(t.Context(), page, 18002, func(entry live.Entry) bool {
		versions = append(versions, entry.Version)
		return true
	}); err != nil {
		t.Fatal(err)
	}
	want(t, "last writes", fmt.Sprint(versions), "[18002 13002 8002 3002 2 1]")
}

func TestAnExcerptOfAListKeepsItsNumbers(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	page := s.Page("7. a\n8. b\n9. c\n10. d")
	shadow := s.Stage(page, "7. a\n8. b too\n9. c\n10. d").ShadowID
	browser := s.Browser("Ana")
	browser.Get("/reviews/" + shadow).WantText(`<ol start="8"`)
	s.Ana.Accept(shadow).OK()
	starts := regexp.MustCompile(`<ol start="(\d+)"`).FindAllStringSubmatch(browser.Get("/d/"+page+"/authors").Body, -1)
	want(t, "numbers", each(starts, func(m []string) string { return m[1] }), "7 8 9")
}

func TestAMoveSaysWhereItGoes(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	for after, words := range map[string]string{
		"- a\n  - b\n- c\n- d": "Indented or outdented below “a”",
		"- a\n- c\n- d\n- b":   "From after “a” to after “d”",
	} {
		s.Browser("Ana").Get("/reviews/" + s.Stage(s.Page("- a\n- b\n- c\n- d"), after).ShadowID).WantText(words)
	}
}

func TestTheAuditLogHoldsOperationsDecisionsAndRefusals(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.Member("Mei", workspace.Editor)
	page := s.Page("One")
	staged := s.Agent.Op("replace_text", page, P{"find": "One", "replace": "Two"}).OK()
	s.Agent.Op("query", page, nil).OK()
	s.AgentOf("Mei", "Reader").Op("delete_block", page, P{"match_text": "One"})
	s.Agent.Accept(staged.ShadowID)
	s.Ana.Accept(staged.ShadowID).OK()
	s.Ana.Undo(staged.RunID).OK()

	admin := s.Ana.Caller()
	log := func(filter workspace.AuditFilter) string {
		return each(must(s.handlers.Workspace.AuditLog(t.Context(), admin, filter)), func(r workspace.Record) string { return r.Operation + ":" + r.Outcome })
	}
	want(t, "all", log(workspace.AuditFilter{}), "undo:done accept:done accept:forbidden delete_block:operation_disabled query:done replace_text:staged create:done join:done join:done")
	want(t, "refusals", log(workspace.AuditFilter{Outcome: workspace.Refused}), "accept:forbidden delete_block:operation_disabled")
	want(t, "one agent on one page", log(workspace.AuditFilter{Agent: "Bot", PageID: page}), "query:done replace_text:staged")
	s.Browser("Ana").Get("/audit?operation=delete_block").WantText("Reader, for Mei", "operation_disabled").WantNoText(`data-operation="replace_text"`)
	s.Browser("Mei").Get("/audit").WantStatus(http.StatusForbidden)
}

func TestWhatTheSystemAddsToARunIsMarked(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	run := s.Run(s.Page("Only"), "")
	origins := regexp.MustCompile(`"origin":"(\w+)","action":"(\w+)"`).FindAllStringSubmatch(s.Ana.Get("/api/v1/runs/"+run).Body, -1)
	want(t, "commits", each(origins, func(m []string) string { return m[1] + ":" + m[2] }), "agent:accept system:repair")
	s.Browser("Ana").Get("/runs/"+run).WantText("Step 1 of 1", "Removed", "repair")
}
