package web

import (
	"fmt"
	"maps"
	"testing"

	"stet/domain/store"
	"stet/domain/transfer"
	"stet/domain/workspace"
)

func TestASecondImportMakesNoDoublesAndKeepsPeoplesText(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	files := folder{
		"Plan.md": "## Dates\n\nWe ship on Friday.\n\nThe budget is ten.\n\nOld line. ![](p.png)", "p.png": "picture",
		"Index.md": "[[Plan#Dates]] [[Later]]", "Team.md": "# Team", "Same.md": "same",
	}
	first := s.Ana.Import(files)
	ids := s.WantTree("Index", "Plan", "Same", "Team")
	plan, dates := ids["Plan"], s.BlockID(ids["Plan"], "Dates")
	want(t, "the same again, zipped", s.Ana.Import(folder{"Notes (1).zip": zipped(files)}).Counts(), [4]int{0, 0, 4, 0})

	s.Ana.Op("replace_text", plan, P{"find": "Friday", "replace": "Monday", "match_scope": "document"}).OK()
	edited := s.Markdown(plan)
	want(t, "the same after an edit", s.Ana.Import(files).Counts(), [4]int{0, 0, 4, 0})
	s.WantPage(plan, edited)

	maps.Copy(files, folder{
		"Plan.md":  "Intro.\n\n## Dates\n\nWe ship on Sunday.\n\nThe budget is twelve.\n\nOld line. ![](p.png)",
		"Later.md": "later", "Team.md": "# People",
	})
	second := s.Ana.Import(files)
	want(t, "the counts", second.Counts(), [4]int{1, 3, 1, 0})
	want(t, "what is kept", second.Told(transfer.Kept), []string{"Plan.md: the file has changed where people have edited the page, so their text stays there"})
	ids = s.WantTree("Index", "Plan", "Same", "People", "Later")
	s.Ana.Op("export_document", plan, nil).WantText("Intro.", "Monday", "twelve").WantNoText("Sunday")
	s.WantPage(ids["Index"], fmt.Sprintf("[Plan > Dates](/d/%s#%s) [Later](/d/%s)", plan, dates, ids["Later"]))
	want(t, "the heading", s.BlockID(plan, "Dates"), dates)
	want(t, "once more", s.Ana.Import(files).Counts(), [4]int{0, 0, 5, 0})

	want(t, "the status", s.Ana.TakeBack(second.ID).Status, transfer.TakenBack)
	s.WantTree("Index", "Plan", "Same", "Team")
	s.WantPage(plan, edited)

	another := s.Ana.Import(folder{"Team.md": "# Another team", "Other.md": "other"})
	want(t, "another folder of that name", another.Counts(), [4]int{2, 0, 0, 0})
	s.Ana.TakeBack(another.ID)
	want(t, "what stays", s.Ana.TakeBack(first.ID).Told(transfer.Kept), []string{"Plan: it was edited after the import, so it stays"})
	s.WantTree("Plan")
	want(t, "after it was taken back", s.Ana.Import(files).Counts(), [4]int{4, 1, 0, 0})
}

func TestAFileIsNotTakenForAnotherOfItsName(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	bring := func(text string) [4]int { return s.Ana.Import(folder{"README.md": text}).Counts() }
	bring("Alpha counts the stock.")
	alpha := s.WantTree("README")["README"]
	want(t, "another project's", bring("Beta sends invoices by post."), [4]int{1, 0, 0, 0})
	s.Ana.Op("create_block", alpha, P{"content": "Ask Mei."}).OK()
	const edited = "Alpha counts the stock daily.\n\nAsk Mei."
	want(t, "the first, edited", bring(edited), [4]int{0, 1, 0, 0})
	s.WantPage(alpha, edited)

	staged := s.Agent.Import(folder{"Todo.md": "Call the bank."})
	want(t, "a file that awaits review", s.Agent.Import(folder{"Todo.md": "Call the bank today."}).ShadowID, staged.ShadowID)
}

func TestTakingBackSparesWhatPeopleHaveWorkedOn(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	home := s.Page("home")
	report := s.Ana.Await(s.Ana.Send("name=n&parent_id="+home, folder{"a/b/Edited.md": "x", "a/b/Plain.md": "", "c/Holder.md": "", "d/e.md": "", "Named.md": "", "Talk.md": "talk"}))
	ids, _ := s.Titles()
	s.Ana.Op("create_block", ids["Notes/a/b/Edited"], P{"content": "mine"}).OK()
	s.Ana.Op("create", "", P{"title": "Mine", "parent_id": ids["Notes/c/Holder"]}).OK()
	s.Ana.Op("rename_document", ids["Notes/Named"], P{"title": "Renamed"}).OK()
	s.Ana.Op("add_comment", ids["Notes/Talk"], P{"block_id": s.BlockID(ids["Notes/Talk"], "talk"), "body": "mine"}).OK()
	s.Agent.Post("/api/v1/imports/"+report.ID+"/take-back", P{}).WantError("forbidden", "agent")
	want(t, "the notes", len(s.Ana.TakeBack(report.ID).Told(transfer.Kept)), 4)
	s.WantTree("Notes", "Notes/a", "Notes/a/b", "Notes/a/b/Edited", "Notes/c", "Notes/c/Holder", "Notes/c/Holder/Mine", "Notes/Renamed", "Notes/Talk")
	s.WantPage(ids["Notes/a/b/Edited"], "x\n\nmine")
}

func manyPages(count int) folder {
	files := folder{}
	for i := range count {
		files[fmt.Sprintf("p%d.md", i)] = fmt.Sprintf("## Top\n\n[last](p%d.md#top)", count-1)
	}
	return files
}

// sendAndHold starts an import, lets it make some pages, and keeps it from making more until release is called.
func (s *site) sendAndHold(files folder) (started *reply, release func()) {
	held, released := make(chan struct{}), make(chan struct{})
	// It queues itself again from within the writer, so no two batches can pass it.
	var look func(tx *store.Tx) error
	look = func(tx *store.Tx) error {
		if must(store.One(s.t.Context(), tx, nil, store.Column[int], `SELECT COUNT(*) FROM imported_pages`)) == 0 {
			s.db.Later(look)
			return nil
		}
		close(held)
		<-released
		return nil
	}
	s.db.Later(look)
	started = s.Ana.Send("name=notes", files)
	<-held
	return started, func() { close(released) }
}

func TestAStoppedImportIsFinishedByRunningItAgain(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	files := manyPages(200)
	started, release := s.sendAndHold(files)
	s.HangUp()
	release()
	s.handlers.Imports.Wait()
	// A server that is killed does not get to say so.
	must(0, s.db.Write(t.Context(), func(tx *store.Tx) error { return tx.Exec(`UPDATE imports SET status = 'running'`) }))
	s.Restart()
	stopped := s.Ana.Await(started)
	if stopped.Status != transfer.Interrupted || stopped.Created == 0 || stopped.Created == 200 {
		t.Fatalf("it is %s with %d pages", stopped.Status, stopped.Created)
	}
	finished := s.Ana.Import(files)
	want(t, "the counts", finished.Counts(), [4]int{200, 0, 0, 0})
	ids, paths := s.Titles()
	want(t, "the pages", len(paths), 200)
	s.WantPage(ids["p0"], fmt.Sprintf("## Top\n\n[last](/d/%s#%s)", ids["p199"], s.BlockID(ids["p199"], "Top")))
	s.Ana.Get("/api/v1/imports").WantNoText(stopped.ID)
}

func TestACancelledImportLeavesNoPage(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	started, release := s.sendAndHold(manyPages(1000))
	id := started.result.ID
	release()
	report := reportOf(s.Ana.Post("/api/v1/imports/"+id+"/cancel", P{}))
	if report.Status != transfer.Cancelled || report.Created == 0 {
		t.Errorf("it is %s with %d pages", report.Status, report.Created)
	}
	s.WantTree()
}

func TestAnAgentsImportIsOneReview(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	files := folder{"a/One.md": "[[Two]] ![](p.png)", "a/p.png": "picture", "Two.md": "two"}
	s.AgentOf("Ana", "Reader").Send("", files).WantError("operation_disabled", "import_document")
	narrow := s.AgentOf("Ana", "Narrow", "import_document").Import(files)
	want(t, "without the switch for files", narrow.Told(transfer.NotImported), []string{"a/p.png: an agent may upload files only if create_block is switched on for it"})
	s.Ana.TakeBack(narrow.ID)
	want(t, "its review", s.Ana.Shadow(narrow.ShadowID).OK().Status, "discarded")

	first := s.Agent.Import(files)
	files["a/Three.md"] = "three"
	report := s.Agent.Import(files)
	s.WantTree()
	staged := s.Ana.Shadow(report.ShadowID).OK()
	want(t, "the review", []any{report.ShadowID, staged.Status, len(staged.Changes)}, []any{first.ShadowID, "pending_review", 4})
	s.Ana.Accept(report.ShadowID).OK()
	ids := s.WantTree("a", "a/One", "a/Three", "Two")
	want(t, "the image", s.Files(ids["a/One"]), []string{"picture"})

	files["Two.md"] = "two, and more"
	again := s.Agent.Import(files)
	s.WantPage(ids["Two"], "two")
	want(t, "the change", kinds(s.Ana.Accept(again.ShadowID).OK().Changes), "update")
	s.WantPage(ids["Two"], "two, and more")
	s.Ana.TakeBack(again.ID)
	s.Ana.TakeBack(report.ID)
	s.WantTree()
	s.Member("Mei", workspace.Editor).Get("/api/v1/imports").WantText(`"imports":[]`)
}

func TestAnImportThatWouldCrowdTheTopGetsAPageOfItsOwn(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	bring := func(query, letter string, count int) importReport {
		files := folder{}
		for n := range count {
			files[fmt.Sprintf("%s%d.md", letter, n)] = fmt.Sprintf("[[%s0]]", letter)
		}
		return s.Ana.Await(s.Ana.Send(query, files))
	}
	want(t, "into an empty tree", bring("name=first", "a", 9).Counts(), [4]int{9, 0, 0, 0})
	want(t, "that again", bring("name=first", "a", 10).Counts(), [4]int{1, 0, 9, 0})
	want(t, "a few", bring("name=few", "b", 8).Counts(), [4]int{8, 0, 0, 0})
	want(t, "asked to be flat", bring("name=flat&flat=true", "c", 9).Counts(), [4]int{9, 0, 0, 0})

	many := bring("name=手册", "d", 9)
	want(t, "many", many.Counts(), [4]int{10, 0, 0, 0})
	more := bring("name=手册", "d", 10)
	want(t, "those again", more.Counts(), [4]int{1, 0, 10, 0})
	want(t, "a second download", bring("name=手册+(1).zip", "d", 10).Counts(), [4]int{0, 0, 11, 0})
	ids, _ := s.Titles()
	s.WantChildren(ids["手册"], "d0,d1,d2,d3,d4,d5,d6,d7,d8,d9")
	s.WantPage(ids["手册/d9"], "[d0](/d/"+ids["手册/d0"]+")")
	s.Ana.TakeBack(more.ID)
	s.Ana.TakeBack(many.ID)
	_, left := s.Titles()
	want(t, "pages left", len(left), 10+8+9)
}
