package web

import (
	"cmp"
	"context"
	"net/http"
	"strings"
	"syscall"
	"testing"

	"stet/domain/llm/llmtest"
	"stet/domain/store"
	"stet/domain/workspace"
)

func TestAReviewerSeesOnlyTheirPartOfAShadow(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	ben, browser := s.Member("Ben", workspace.Editor), s.Browser("Ben")
	open, secret := s.Ana.Under("", "Open", "Ship Friday."), s.Ana.Under("", "Zephyr", "Pay 100.")
	s.Ana.Restrict(secret, "Ana")
	staged := s.Agent.Op("replace_text", open, P{"find": "Friday", "replace": "Monday", "match_scope": "document"}).OK()
	add := func(operation, page string, config P) string {
		config["shadow_id"] = staged.ShadowID
		return s.Agent.Op(operation, page, config).OK().DocumentID
	}
	add("create_block", secret, P{"content": "Zephyr bonus"})
	add("create", "", P{"title": "Zephyr grandchild", "parent_id": add("create", "", P{"title": "Zephyr child", "parent_id": secret})})
	add("duplicate_document", secret, P{})
	add("move_document", open, P{"parent_id": secret})
	add("create", "", P{"title": "Zephyr under a copy", "parent_id": add("duplicate_document", open, P{"parent_id": secret})})
	all := s.Ana.Shadow(staged.ShadowID).OK().Changes
	wholly := s.Agent.Op("create_block", secret, P{"content": "Zephyr again"}).OK()

	wantNothingTold := func() {
		t.Helper()
		for _, r := range []*reply{
			ben.Shadow(staged.ShadowID), ben.Get("/api/v1/runs/" + staged.RunID), ben.Op("diff_document", "", P{"shadow_id": staged.ShadowID}),
			browser.Get("/reviews"), browser.Get("/reviews/" + staged.ShadowID), browser.Get("/runs/" + staged.RunID), browser.Get("/d/" + open),
		} {
			r.WantStatus(http.StatusOK).WantNoText("Zephyr", secret, wholly.ShadowID, "on other pages")
		}
	}
	wantNothingTold()
	ben.Shadow(wholly.ShadowID).WantError("not_found", "no shadow")
	ben.Undo(wholly.RunID).WantError("not_found", "no run")
	ben.Accept(staged.ShadowID, all[1].ID).WantError("not_found", "no change")

	// To accept all, and to undo, is to do so with what one sees.
	want(t, "Ben's part", statuses(ben.Accept(staged.ShadowID).OK().Changes), "accepted")
	want(t, "the whole", statuses(s.Ana.Shadow(staged.ShadowID).OK().Changes), "accepted pending pending pending pending pending pending pending")
	s.Ana.Accept(staged.ShadowID, all[1].ID, all[2].ID, all[3].ID, all[4].ID).OK()
	wantNothingTold()
	ben.WantTitles("Open")
	want(t, "reverted", len(ben.Undo(staged.RunID).WantNoText(secret).OK().Reverted), 1)
	s.WantPage(open, "Ship Friday.")
	s.WantPage(secret, "Pay 100.\n\nZephyr bonus")
}

func TestNoMoveLiftsARestrictionUnseen(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	ben := s.Member("Ben", workspace.Editor)
	vault := s.Ana.Under("", "Vault", "")
	plan := s.Ana.Under(vault, "Plan", "")
	early := s.Agent.Op("move_document", plan, nil).WantNoText("warning").OK()
	s.Ana.Restrict(vault, "Ana")

	// It was harmless when it was proposed, so the first accept only shows what it has come to mean.
	s.Ana.Accept(early.ShadowID).WantText(`"status":"conflict"`, "let more people see it", `"lifts_restriction":true`)
	ben.WantTitles("")
	s.Ana.Accept(early.ShadowID).WantText(`"status":"merged"`)
	ben.WantTitles("Plan")

	back := s.Agent.Op("move_document", plan, P{"parent_id": vault}).WantNoText("warning").OK()
	s.Ana.Accept(back.ShadowID).OK()
	want(t, "conflicts of an undo", len(s.Ana.Undo(back.RunID).OK().Conflicts), 1)
	late := s.Agent.Op("move_document", plan, nil).WantText("more members can see it").OK()
	s.Browser("Ana").Get("/reviews/" + late.ShadowID).WantText("More members will see it")
	ben.WantTitles("")
	s.Ana.Op("move_document", plan, P{"unless_exposed": true}).WantError("stale_version", "let more people see it")
	s.Ana.Op("move_document", plan, nil).WantText("more members can see it")
	ben.WantTitles("Plan")
}

func TestTheAssistantKnowsOnlyWhatItsMemberMaySee(t *testing.T) {
	s, model := newSiteWithModel(t)
	ben, agent, browser := s.Member("Ben", workspace.Editor), s.AgentOf("Ben", "Helper", "all"), s.Browser("Ben")
	open, offer := s.Ana.Under("", "Open", "Ship Friday."), s.Ana.Under("", "Zephyr offer", "The zephyr salary is 98765.")
	keyed := ben.With("Idempotency-Key", "one")
	keyed.Op("create_block", offer, P{"content": "Signed"}).OK()
	model.Script(llmtest.Say("It is 98765."))
	before := s.Ask(ben, "", "What is the zephyr salary?", nil)
	wantIn(t, lastSent(model), "98765")
	ben.WantFound("zephyr", nil, "Zephyr offer")

	s.Ana.Restrict(offer, "Ana")
	told := []string{"98765", "Zephyr", offer}
	for _, c := range []*client{ben, agent} {
		c.Op("search_documents", "", P{"query": "zephyr", "limit": 1}).WantText(`"results":[],"more":false`)
		found, _ := c.Tool("search_documents", P{"query": "zephyr"})
		wantIn(t, found, `"results":[]`)
	}
	for _, path := range []string{"/search?q=zephyr", "/pick/results?q=zephyr", "/pick/pages?q=zephyr", "/embed?target=zephyr+offer", "/chat?thread=thread"} {
		browser.Get(path).WantStatus(http.StatusOK).WantNoText(told...)
	}
	keyed.Op("create_block", offer, P{"content": "Signed"}).WantNoText("Zephyr").WantError("not_found", "no longer see")
	browser.Get("/runs/" + before.runID + "/stream").WantText("withheld").WantNoText(told...)
	ben.Get("/api/v1/runs/" + before.runID).WantStatus(http.StatusOK).WantNoText(told...)

	// Neither a search nor the conversation so far brings it to the model again.
	sent := len(model.Requests())
	model.Script(llmtest.Say("I do not know."), llmtest.Use("search_documents", P{"query": "zephyr"}), llmtest.Use("query", P{"document_id": offer}), llmtest.Say("Nothing."))
	s.Ask(ben, "", "What is the zephyr salary?", nil).WantNoText(told...)
	s.Ask(ben, "", "look it up", P{"route": "agent"}).WantNoText("98765", "Zephyr")
	want(t, "requests", len(model.Requests()), sent+4)
	for _, request := range model.Requests()[sent:] {
		want(t, "a request tells of it", strings.Contains(request.Text(), "98765") || strings.Contains(request.Text(), "Zephyr"), false)
	}

	// What was read on a restricted page gets onto an open one only past a person, and reviewers are not shown the request.
	model.Script(llmtest.Use("query", P{"document_id": offer}), replacing(open, "Friday", "98765"), llmtest.Say("Done."))
	spilled := s.Ask(s.Ana, open, "copy from Zephyr", P{"route": "agent", "mode": "auto"})
	s.WantPage(open, "Ship Friday.")
	s.Ana.Get("/api/v1/runs/" + spilled.runID).WantText("copy from Zephyr")
	ben.Get("/api/v1/runs/" + spilled.runID).WantStatus(http.StatusOK).WantNoText("Zephyr")
	browser.Get("/reviews").WantText("Open").WantNoText("Zephyr")
}

func TestARestrictedPageThatAnAgentImportsIsItsMembersAlone(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	ben, vault := s.Member("Ben", workspace.Editor), s.Ana.Under("", "Zephyr", "Pay 100.")
	s.Ana.Under(s.Ana.Under(vault, "Zephyr child", ""), "Zephyr grandchild", "")
	s.Ana.Under("", "Open", "")
	s.Ana.Restrict(vault, "Ana")
	shadow := s.Agent.Import(folder{"all.zip": s.Ana.Get("/api/v1/export").WantStatus(http.StatusOK).Body}).ShadowID
	ben.Shadow(shadow).WantText("Open").WantNoText("Zephyr", "Pay 100")
	ben.Accept(shadow).OK()
	want(t, "the whole", statuses(s.Ana.Accept(shadow).OK().Changes), "accepted accepted accepted accepted")
	want(t, "Ana's copies", s.CountPages("Zephyr grandchild"), 2)
	ben.WantTitles("Open Open")
}

func TestModeAutoPutsNothingUnderAPublicLinkThatWasReadOutsideIt(t *testing.T) {
	s, model := newSiteWithModel(t)
	guide, offer := s.Ana.Under("", "Guide", "Ship Friday."), s.Ana.Under("", "Offer", "The salary is 98765.")
	dates := s.Ana.Under(guide, "Dates", "Monday")
	s.Browser("Ana").Publish(guide, "children", "on")
	for _, c := range [][2]string{{dates, "Ship Monday."}, {offer, "Ship Monday."}} {
		model.Script(llmtest.Use("query", P{"document_id": c[0]}), replacing(guide, strings.Fields(s.Markdown(guide))[1], s.Markdown(c[0])+"."), llmtest.Say("Done."))
		s.Ask(s.Ana, guide, "copy from the other page", P{"route": "agent", "mode": "auto"})
		s.WantPage(guide, c[1])
	}
}

func TestAnErasureThatFailsLeavesThePageToTheAssistant(t *testing.T) {
	s, model := newSiteWithModel(t)
	ana, page := s.Browser("Ana"), s.Page("Ship Friday.")
	s.Ana.Op("delete_document", page, nil).OK()
	admin := s.Ana.Caller()
	err := s.handlers.Workspace.Erase(t.Context(), admin, []string{page}, func(ctx context.Context, tx *store.Tx, by workspace.Caller, ids []string) error {
		return cmp.Or(s.handlers.Assistant.Forget(ctx, tx, by, ids), error(syscall.ENOSPC))
	})
	want(t, "the disk is full", store.IsFull(err), true)
	ana.Form("/trash/" + page + "/restore").WantStatus(http.StatusSeeOther)
	model.Script(llmtest.Say("On Friday."))
	s.Ask(s.Ana, page, "When do we ship?", nil).WantText("RUN_FINISHED")
	ana.Get("/chat?thread=thread").WantText("On Friday.")
}

func TestAStagedDeleteTellsOfNoHiddenSubpage(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	ben, top := s.Member("Ben", workspace.Editor), s.Ana.Under("", "Team", "Ours.")
	s.Ana.Under(top, "Open", "")
	secret := s.Ana.Under(top, "Zephyr", "Pay 100.")
	s.Ana.Restrict(secret, "Ana")
	shadow := s.Agent.Op("delete_document", top, nil).WantText(`"subpages":2`).OK().ShadowID
	ben.Shadow(shadow).WantText(`"subpages":1`).WantNoText(secret)
	s.Ana.Op("create_block", secret, P{"content": "Typed since"}).OK()
	ben.Accept(shadow).WantText(`"conflict"`).WantNoText(secret)
	s.Ana.Accept(shadow).WantText(`"conflict"`, `"subpages":2`)
}

func TestDeletingForGoodTakesTheRepliesThatDrewOnThePage(t *testing.T) {
	s, model := newSiteWithModel(t)
	ana, offer := s.Browser("Ana"), s.Ana.Under("", "Offer", "The zephyr salary is 98765.")
	erase := func(page string) {
		s.Ana.Op("delete_document", page, nil).OK()
		ana.Form("/trash/" + page + "/erase").WantStatus(http.StatusSeeOther)
	}
	plan := s.Ana.Under("", "Plan", "Ship 54321 crates.")
	model.Script(llmtest.Say("Hello there."), llmtest.Say("It is 98765."), llmtest.Use("query", P{"document_id": plan}), llmtest.Reply{From: func(llmtest.Request) llmtest.Reply {
		erase(plan) // while the run is under way
		return llmtest.Say("54321 of them.")
	}})
	s.Ask(s.Ana, "", "greet me", P{"route": "agent"})
	s.Ask(s.Ana, "", "What is the zephyr salary?", nil)
	s.Ask(s.Ana, "", "count the crates", P{"route": "agent"})
	ana.Get("/chat?thread=thread").WantText("98765").WantNoText("54321")
	erase(offer)
	ana.Get("/chat?thread=thread").WantText("Hello there.", "What is the zephyr salary?", "deleted for good").WantNoText("98765", "The run failed")
	kept := must(store.All(t.Context(), s.db, store.Column[string], `SELECT event FROM run_events WHERE event LIKE '%98765%' OR event LIKE '%54321%'`))
	want(t, "what is stored of them", len(kept), 0)
}

func TestLosingAccessEndsARunAndAWait(t *testing.T) {
	s, model := newSiteWithModel(t)
	ben := s.Member("Ben", workspace.Editor)
	page := s.Ana.Under("", "Plan", "Ship Friday.")
	shadow := s.Agent.Op("create_block", page, P{"content": "More"}).OK().ShadowID
	waited := make(chan *reply)
	go func() { waited <- ben.Get("/api/v1/shadows/" + shadow + "?wait=5m") }()
	model.Script(llmtest.Reply{From: func(llmtest.Request) llmtest.Reply {
		s.Ana.Restrict(page, "Ana")
		return llmtest.Reply{Hold: t.Context().Done()}
	}})
	wantIn(t, s.Ask(ben, page, "When do we ship?", nil).last().Message, "no longer see")
	(<-waited).WantError("not_found", "no shadow")
}

func TestARunIDSaysNothingOfOtherWorkspaces(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	eve, _ := s.outsider()
	for _, c := range []*client{s.Ana, eve} {
		page := c.Under("", "Mine", "Ship Friday.")
		c.Post("/api/v1/runs", P{
			"threadId": "t", "runId": "first", "forwardedProps": P{"document_id": page, "mode": "auto"},
			"messages": []P{{"id": "m", "role": "user", "content": `replace "Friday" with "Monday"`}},
		}).WantText("RUN_FINISHED", `"runId":"first"`)
		c.Get("/api/v1/runs/first").WantText(`"id":"first"`, `"run_id":"first"`, page)
		want(t, "reverted", len(c.Undo("first").OK().Reverted), 1)
	}
}

func TestAFileGoesWithItsCopiesButNotWithItsAddress(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	ben := s.Member("Ben", workspace.Editor)
	secret := s.Ana.Under("", "Secret", "")
	s.Ana.Restrict(secret, "Ana")
	upload := func() string { return s.Ana.Upload(secret, "a.png", strings.NewReader("picture")).FileURL() }
	pasted, linked, kept := upload(), upload(), upload()

	own := ben.Under("", "Own", "![]("+kept+")")
	ben.Op("create_block", own, P{"content": "[again](" + kept + ")"}).OK()
	s.Ana.Op("replace_text", own, P{"find": "again", "replace": "once more"}).OK()
	s.Ana.Op("restore_version", own, P{"version": 2}).OK()
	s.Ana.Op("create_block", own, P{"content": "![](" + pasted + ")\n\n" + kept}).OK()
	s.Ana.Under("", "New", "[file]("+linked+")")
	ben.Get(kept).WantStatus(http.StatusNotFound)
	ben.Get(pasted).WantStatus(http.StatusOK)
	ben.Get(linked).WantStatus(http.StatusOK)
	s.Ana.Restrict(own, "Ana")
	ben.Get(pasted).WantStatus(http.StatusNotFound)
}
