package web

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"stet/domain/workspace"
)

// Stage has the agent propose that a page read as the Markdown does.
func (s *site) Stage(page, markdown string) result {
	s.t.Helper()
	version := s.Agent.Op("query", page, nil).OK().Version
	return s.Agent.Op("markdown_edit", page, P{"full_content": markdown, "base_version": version}).OK()
}

// Write has Ana replace some words herself.
func (s *site) Write(page, find, replace string) {
	s.t.Helper()
	s.Ana.Op("replace_text", page, P{"find": find, "replace": replace}).OK()
}

func TestWhoMayDecide(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	page := s.Page("Ship Friday.")
	staged := s.Stage(page, "Ship Monday.")
	for _, caller := range []*client{s.Agent, s.Member("Vic", workspace.Viewer), s.Member("Cal", workspace.Commenter)} {
		caller.Accept(staged.ShadowID).WantError("forbidden", "")
		caller.Reject(staged.ShadowID).WantError("forbidden", "")
		caller.Undo(staged.RunID).WantError("forbidden", "")
	}
	s.AgentOf("Ana", "Other", "all").Op("create_block", page, P{"content": "x", "shadow_id": staged.ShadowID}).WantError("forbidden", "Bot")
	s.Ana.Post("/api/v1/shadows/"+staged.ShadowID+"/accept", P{"changeIds": []string{}}).WantError("invalid_request", "changeIds")
	s.WantPage(page, "Ship Friday.")
	s.Member("Mei", workspace.Editor).Accept(staged.ShadowID).OK()
	s.WantPage(page, "Ship Monday.")
}

func TestAShadowGoesThroughItsStates(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	page := s.Page("a 1\n\nb 1\n\nc 1\n\nd 1\n\ne 1")
	staged := s.Agent.Op("replace_text", page, P{"find": "1", "replace": "2", "match_scope": "document", "more": true}).OK()
	shadow, c := staged.ShadowID, staged.Changes
	want(t, "status", s.Agent.Shadow(shadow).OK().Status, "generating")
	want(t, "status", s.Agent.Op("complete_shadow", page, P{"shadow_id": shadow}).OK().Status, "pending_review")

	s.Restart()
	partly := s.Ana.Accept(shadow, c[4].ID, c[0].ID, c[2].ID).OK()
	want(t, "after three of five", partly.Status+": "+statuses(partly.Changes), "partially_accepted: accepted pending accepted pending accepted")
	s.Ana.Post("/api/v1/shadows/"+shadow+"/reject", P{"reason": "Not these."}).OK()
	final := s.Agent.Shadow(shadow).OK()
	want(t, "at the end", []string{final.Status, final.Changes[1].Status, final.Changes[1].Reason}, []string{"merged", "rejected", "Not these."})
	s.WantPage(page, "a 2\n\nb 1\n\nc 2\n\nd 1\n\ne 2")
	s.Ana.Accept(shadow).WantError("shadow_closed", "merged")
	s.Agent.Op("create_block", page, P{"content": "x", "shadow_id": shadow}).WantError("shadow_closed", "merged")
}

func TestRejectingLeavesNoTraceAndAcceptingNoLitter(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	page := s.Page("Keep\n\nDrop\n\n- x")
	before := s.Ana.Op("query", page, nil).Body
	propose := func() string {
		return s.Agent.Op("batch_ops", page, P{"ops": []P{{"operation": "delete_block", "match_text": "Drop"}, {"operation": "create_block", "content": "- y"}}}).OK().ShadowID
	}
	want(t, "status", s.Ana.Reject(propose()).OK().Status, "discarded")
	want(t, "the page", s.Ana.Op("query", page, nil).Body, before)
	s.Ana.Accept(propose()).OK()
	s.WantPage(page, "Keep\n\n- x\n- y")
	want(t, "blocks", len(s.Ana.Op("query", page, nil).OK().Blocks), 3)
}

func TestAnExpiredShadowCanOnlyBeRead(t *testing.T) {
	t.Parallel()
	s := newSite(t, func(c *Config) { c.ShadowLife = time.Nanosecond })
	page := s.Page("Ship Friday.")
	shadow := s.Stage(page, "Ship Monday.").ShadowID
	read := s.Agent.Shadow(shadow).OK()
	want(t, "shadow", []string{read.Status, read.Changes[0].After}, []string{"expired", "Ship Monday."})
	s.Ana.Accept(shadow).WantError("shadow_closed", "expired")
	browser := s.Browser("Ana")
	browser.Get("/reviews/"+shadow).WantText("Expired", "Monday").WantNoText("Accept all")
	browser.Get("/d/" + page).WantNoText("proposed change")
}

func TestAmendingGivesNewIdsOnlyToWhatChanged(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	page := s.Page("One\n\nTwo\n\nThree")
	first := s.Stage(page, "One more\n\nTwo more\n\nThree")
	s.Write(page, "Three", "Three by Ana")
	second := s.Agent.Op("replace_text", page, P{"find": "Two more", "replace": "Two most", "shadow_id": first.ShadowID}).OK()
	now := s.Agent.Shadow(first.ShadowID).OK().Changes
	want(t, "ids", []string{now[0].ID, now[1].ID, second.RunID}, []string{first.Changes[0].ID, second.Changes[0].ID, first.RunID})
	want(t, "the amended change", []string{now[1].Before, now[1].After}, []string{"Two", "Two most"})
	s.Ana.Accept(first.ShadowID, first.Changes[0].ID, first.Changes[1].ID).WantError("not_found", "amended")
	s.WantPage(page, "One\n\nTwo\n\nThree by Ana")
	s.Ana.Accept(first.ShadowID).OK()
	s.WantPage(page, "One more\n\nTwo most\n\nThree by Ana")
}

func TestSeveralShadowsOnOnePageCoexist(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	page := s.Page("Ship on Friday at noon.")
	day, hour, rival := s.Stage(page, "Ship on Monday at noon."), s.Stage(page, "Ship on Friday at ten."), s.Stage(page, "Ship on Sunday at noon.")
	s.Ana.Accept(hour.ShadowID).OK()
	s.Ana.Accept(day.ShadowID).OK()
	want(t, "the rival", statuses(s.Ana.Accept(rival.ShadowID).OK().Changes), "conflict")
	s.WantPage(page, "Ship on Monday at ten.")
}

func TestTwoReviewersAtOnceApplyAChangeOnce(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	mei := s.Member("Mei", workspace.Editor)
	page := s.Page("a")
	staged := s.Agent.Op("replace_text", page, P{"find": "a", "replace": "a a"}).OK()
	made := s.Agent.Op("create", "", P{"title": "New", "shadow_id": staged.ShadowID}).OK()
	var all sync.WaitGroup
	for i := range 8 {
		all.Go(func() {
			if r := []*client{s.Ana, mei}[i%2].Accept(staged.ShadowID); r.Code != 200 {
				r.WantError("shadow_closed", "merged")
			}
		})
	}
	all.Wait()
	want(t, "page", []any{s.Markdown(page), s.Ana.Op("query", page, nil).OK().Version}, []any{"a a", 2})
	want(t, "statuses", statuses(s.Ana.Shadow(made.ShadowID).OK().Changes), "accepted accepted")
}

func TestAnAgentAddingToManyPagesAtOnceMakesOneReview(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	var pages []string
	for i := range 8 {
		pages = append(pages, s.Page(fmt.Sprint("调度 ", i)))
	}
	edit := P{"find": "调度", "replace": "编排"}
	first := s.Agent.Op("replace_text", pages[0], edit).OK()
	edit["shadow_id"] = first.ShadowID
	var all sync.WaitGroup
	for _, page := range pages[1:] {
		all.Go(func() { s.Agent.Op("replace_text", page, edit) })
	}
	all.Wait()
	s.Browser("Ana").Get("/reviews/"+first.ShadowID).WantText("8 proposed changes", "Bot, for Ana")
	s.Ana.Accept(first.ShadowID).OK()
	s.WantPage(pages[7], "编排 7")
	want(t, "reverted", len(s.Ana.Undo(first.RunID).OK().Reverted), 8)
	s.WantPage(pages[7], "调度 7")
}

func TestAnAgentWaitsForTheDecisionAcrossARestart(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	staged := s.Stage(s.Page("One\n\nTwo"), "One more\n\nTwo more")
	want(t, "without a decision", s.Agent.Shadow(staged.ShadowID+"?wait=10ms").OK().Status, "pending_review")
	s.Agent.Shadow(staged.ShadowID+"?wait=soon").WantError("invalid_request", "30s")
	s.Restart()
	waited := make(chan *reply)
	go func() { waited <- s.Agent.Shadow(staged.ShadowID + "?wait=5m") }()
	s.Ana.Accept(staged.ShadowID).OK()
	want(t, "status", (<-waited).OK().Status, "merged")
}

// waitingContext runs a function when Wait first asks whether it should give up, which is once it has read the shadow.
type waitingContext struct {
	context.Context
	meanwhile func()
}

func (c waitingContext) Done() <-chan struct{} {
	c.meanwhile()
	return c.Context.Done()
}

func TestAWaitEndsAtADecisionWhateverElseHappens(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	ana := s.Ana.Caller()
	page := s.Page("One\n\nTwo")
	staged := s.Stage(page, "One more\n\nTwo more")
	patient, cancel := context.WithTimeout(t.Context(), 20*time.Second)
	defer cancel()
	must(s.handlers.Review.Wait(waitingContext{patient, sync.OnceFunc(func() {
		s.Agent.Op("create_block", page, P{"content": "Three", "shadow_id": staged.ShadowID}).OK()
		s.Ana.Accept(staged.ShadowID, staged.Changes[0].ID).OK()
		s.Ana.Restrict(s.Page("Elsewhere"), "Ana")
	})}, ana, staged.ShadowID, time.Minute))
	want(t, "why the wait ended", patient.Err(), nil)
}

func TestAConflictWaitsForAPersonsChoice(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	const read, edited = "Ship on Friday.\n\nEnd", "Ship on Sunday.\n\nEnd"
	for _, story := range []struct {
		name, proposed        string
		resolution            P
		status, page, undoing string
	}{
		{"accept all", "Ship on Monday.\n\nEnd", nil, "conflict", edited, edited},
		{"keep", "Ship on Monday.\n\nEnd", P{"choice": "keep"}, "rejected", edited, edited},
		{"take", "Ship on Monday.\n\nEnd", P{"choice": "take"}, "accepted", "Ship on Monday.\n\nEnd", edited},
		{"take a delete", "End", P{"choice": "take"}, "accepted", "End", edited},
		{"take what was not seen", "End", P{"choice": "take", "version": 1}, "conflict", edited, edited},
		{"edit", "Ship on Monday.\n\nEnd", P{"choice": "edit", "content": "Ship on *any day*."}, "accepted", "Ship on *any day*.\n\nEnd", "Ship on *any day*.\n\nEnd"},
		{"edit a delete", "End", P{"choice": "edit", "content": "Ship."}, "rejected", "Ship.\n\nEnd", "Ship.\n\nEnd"},
	} {
		t.Run(story.name, func(t *testing.T) {
			s.t = t
			page := s.Page(read)
			staged := s.Stage(page, story.proposed)
			s.Write(page, "Friday", "Sunday")
			verdict := P{}
			if story.resolution != nil {
				verdict["resolutions"] = P{staged.Changes[0].ID: story.resolution}
			}
			want(t, "status", statuses(s.Ana.Post("/api/v1/shadows/"+staged.ShadowID+"/accept", verdict).OK().Changes), story.status)
			s.WantPage(page, story.page)
			s.Ana.Undo(staged.RunID).OK()
			s.WantPage(page, story.undoing)
		})
	}
}

func TestTakingAChangeToADeletedBlockBringsItBack(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	page := s.Page("Top\n\nShip on Friday.\n\nEnd")
	staged := s.Stage(page, "Top\n\nShip on Monday.\n\nEnd")
	s.Ana.Op("delete_block", page, P{"match_text": "Friday"}).OK()
	s.Browser("Ana").Get("/reviews/" + staged.ShadowID).WantText("Ana deleted this block")
	s.Ana.Post("/api/v1/shadows/"+staged.ShadowID+"/accept", P{"resolutions": P{staged.Changes[0].ID: P{"choice": "take"}}}).OK()
	s.WantPage(page, "Top\n\nShip on Monday.\n\nEnd")
	s.Ana.Undo(staged.RunID).OK()
	s.WantPage(page, "Top\n\nEnd")
}

func TestAProposedImageIsNotLoadedBeforeItIsAccepted(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	page := s.Page("Text")
	shadow := s.Stage(page, "Text ![](https://example.org/a?secret)\n\n![](https://example.org/b?secret)").ShadowID
	s.Agent.Op("create", "", P{"content": "![](https://example.org/c?secret)", "shadow_id": shadow}).OK()
	browser := s.Browser("Ana")
	for _, path := range []string{"/d/" + page, "/d/" + page + "?view=side", "/reviews/" + shadow} {
		if body := browser.Get(path).WantText("example.org/b?secret").Body; strings.Contains(body, "<img") || strings.Contains(body, "&lt;img") {
			t.Errorf("%s loads an image", path)
		}
	}
}
