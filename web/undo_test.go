package web

import (
	"net/http"
	"strings"
	"testing"
)

// Run stages and accepts a new text for a page, and returns the run's id.
func (s *site) Run(page, markdown string) string {
	s.t.Helper()
	staged := s.Stage(page, markdown)
	s.Ana.Accept(staged.ShadowID).OK()
	return staged.RunID
}

func TestUndoKeepsWhatPeopleWroteSince(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	page := s.Page("- One red\n- Two red\n- Three red\n- Four red\n\nOld")
	run := s.Run(page, "- One blue\n- Two blue\n- Three blue\n- Four blue\n- Five")
	s.Write(page, "One", "First")
	s.Write(page, "Two blue", "Two green")
	s.Ana.Op("delete_block", page, P{"match_text": "Four"}).OK()
	s.Write(page, "Five", "Five and mine")
	s.Restart()

	before := s.Markdown(page)
	preview := s.Ana.Post("/api/v1/runs/"+run+"/undo", P{"dry_run": true})
	s.WantPage(page, before)
	done := s.Ana.Undo(run)
	want(t, "the preview", preview.Body, done.Body)
	want(t, "outcome", []string{kinds(done.OK().Reverted), kinds(done.OK().Conflicts)}, []string{"update update delete", "update insert"})
	want(t, "the conflict's block", done.OK().Conflicts[0].BlockID, s.BlockID(page, "Two green"))
	const undone = "- First red\n- Two green\n- Three red\n\nOld\n\n- Five and mine"
	s.WantPage(page, undone)

	s.Write(page, "Three red", "Three blue")
	version := s.Ana.Op("query", page, nil).OK().Version
	want(t, "a second undo", len(s.Ana.Undo(run).OK().Reverted), 0)
	want(t, "version", s.Ana.Op("query", page, nil).OK().Version, version)
}

func TestRunsAreUndoneInAnyOrderAndRedone(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	page := s.Page("Ship on Friday at noon.")
	first := s.Run(page, "Ship on Monday at noon.")
	second := s.Run(page, "Ship on Monday at ten.\n\nThen rest.")
	// Enough commits that both runs are read back from the log.
	for range 70 {
		s.Write(page, "Ship", "Sail")
		s.Write(page, "Sail", "Ship")
	}
	s.Ana.Undo(first).OK()
	s.WantPage(page, "Ship on Friday at ten.\n\nThen rest.")
	s.Ana.Undo(second).OK()
	s.WantPage(page, "Ship on Friday at noon.")
	s.Ana.Post("/api/v1/runs/"+first+"/redo", P{}).OK()
	s.WantPage(page, "Ship on Monday at noon.")
	s.Ana.Undo(first).OK()
	s.WantPage(page, "Ship on Friday at noon.")
}

func TestATableComesBackWholeAfterOneOfItsRows(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	page := s.Page("Top\n\n" + table)
	row := s.Run(page, "Top\n\n"+strings.TrimSuffix(table, "\n| SEV 2 | day |"))
	rest := s.Run(page, "Top")
	s.Ana.Undo(row).OK()
	s.Ana.Undo(rest).OK()
	s.WantPage(page, "Top\n\n"+table)
}

func TestAnUndoneRunDoesNotComeBackWithADeletedBlock(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	const original, edited = "Top\n\nShip on Friday.", "Top\n\nShip on Monday.\n\nThen rest."
	page := s.Page(original)
	first := s.Run(page, edited)
	second := s.Run(page, "Top")
	s.Ana.Undo(first).OK()
	s.Ana.Post("/api/v1/runs/"+first+"/redo", P{}).OK()
	s.Ana.Undo(first).OK()
	s.Ana.Post("/api/v1/runs/"+second+"/undo", P{"dry_run": true}).OK()
	s.WantPage(page, "Top")
	s.Ana.Undo(second).OK()
	s.WantPage(page, original)
	s.Ana.Post("/api/v1/runs/"+first+"/redo", P{}).OK()
	s.WantPage(page, edited)
}

func TestUndoLeavesAnEditThatThePersonHadMadeToo(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	page := s.Page("Ship on Friday.\n\nAt noon.")
	staged := s.Stage(page, "Ship on Monday.\n\nAt ten.")
	s.Write(page, "Friday", "Monday")
	s.Ana.Accept(staged.ShadowID).OK()
	s.Ana.Undo(staged.RunID).OK()
	s.WantPage(page, "Ship on Monday.\n\nAt noon.")
}

func (s *site) tree() string {
	listing := s.Ana.Get("/api/v1/documents").OK().Documents
	titles := map[string]string{}
	for _, page := range listing {
		titles[page.ID] = page.Title
	}
	tree := ""
	for _, page := range listing {
		tree += " " + titles[page.ParentID] + "/" + page.Title
	}
	return tree
}

func TestWholePageChangesAreReviewedAndUndone(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	create := func(title, parent string) string {
		return s.Ana.Op("create", "", P{"title": title, "parent_id": parent, "content": title}).OK().DocumentID
	}
	a := create("A", "")
	b := create("B", "")
	c := create("C", "")
	create("D", c)
	before := s.tree()

	made := s.Agent.Op("create", "", P{"title": "New", "content": "Draft"}).OK()
	in := func(config P) P { config["shadow_id"] = made.ShadowID; return config }
	s.Agent.Op("create_block", made.DocumentID, in(P{"content": "More"})).OK()
	s.Agent.Op("create", "", in(P{"title": "Inner", "parent_id": made.DocumentID})).OK()
	s.Agent.Op("rename_document", a, in(P{"title": "A2"})).OK()
	s.Agent.Op("move_document", b, in(P{"parent_id": a})).OK()
	s.Agent.Op("create_block", c, in(P{"content": "On second thoughts"})).OK()
	s.Agent.Op("delete_document", c, in(P{})).OK()
	want(t, "before review", s.tree(), before)
	s.Browser("Ana").Get("/reviews/"+made.ShadowID).WantText("Create “Inner” under “New”", "Rename “A” to “A2”", "Put “B” under “A”", "Move “C” to the trash")

	s.Restart()
	want(t, "status", s.Ana.Accept(made.ShadowID).OK().Status, "merged")
	after := s.tree()
	want(t, "after review", sorted(after), "/A2 /New A2/B New/Inner")
	s.WantPage(made.DocumentID, "Draft\n\nMore")
	s.Ana.Op("query", c, nil).WantError("not_found", "trash")

	want(t, "reverted", len(s.Ana.Undo(made.RunID).OK().Reverted), 6)
	want(t, "after undo", s.tree(), before)
	s.Ana.Post("/api/v1/runs/"+made.RunID+"/redo", P{}).OK()
	want(t, "after redo", s.tree(), after)
}

func TestAPageThatPeopleWroteInIsNotTakenAway(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	made := s.Agent.Op("create", "", P{"title": "New", "content": "Draft"}).OK()
	s.Ana.Accept(made.ShadowID).OK()
	deletion := s.Agent.Op("delete_document", made.DocumentID, nil).OK()
	s.Write(made.DocumentID, "Draft", "Mine")

	want(t, "undo", kinds(s.Ana.Undo(made.RunID).OK().Conflicts), "document")
	want(t, "delete", statuses(s.Ana.Accept(deletion.ShadowID).OK().Changes), "conflict")
	s.WantPage(made.DocumentID, "Mine")

	s.Ana.Post("/api/v1/shadows/"+deletion.ShadowID+"/accept", P{"resolutions": P{deletion.Changes[0].ID: P{"choice": "take"}}}).OK()
	browser := s.Browser("Ana")
	browser.Get("/trash").WantText("New")
	browser.Form("/trash/" + made.DocumentID + "/restore")
	s.WantPage(made.DocumentID, "Mine")
}

func TestASubpageThatIsDeletedForGoodHoldsUpNoDecision(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	ana, parent := s.Browser("Ana"), s.Page("Parent")
	first, second := s.Ana.Under(parent, "First", ""), s.Ana.Under(parent, "Second", "")
	erase := func(page string) {
		ana.Form("/trash/" + page + "/erase").WantStatus(http.StatusSeeOther)
		s.Restart()
	}
	unwanted, wanted := s.Agent.Op("delete_document", parent, nil).OK(), s.Agent.Op("delete_document", parent, nil).OK()
	s.Ana.Op("delete_document", first, nil).OK()
	erase(first)
	want(t, "reject", s.Ana.Reject(unwanted.ShadowID).OK().Status, "discarded")
	want(t, "accept", s.Ana.Accept(wanted.ShadowID).OK().Status, "merged")
	erase(second)
	want(t, "undo", kinds(s.Ana.Undo(wanted.RunID).OK().Reverted), "document")
	s.WantPage(parent, "Parent")
}

func TestDeletingAParentWaitsIfPeopleWroteUnderIt(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	parent := s.Page("Parent")
	child := s.Ana.Op("create", "", P{"content": "Child", "parent_id": parent}).OK().DocumentID
	deletion := s.Agent.Op("delete_document", parent, nil).OK()
	s.Write(child, "Child", "Mine")
	want(t, "delete", statuses(s.Ana.Accept(deletion.ShadowID).OK().Changes), "conflict")
	s.WantPage(child, "Mine")
}
