package web

import (
	"net/http"
	"path"
	"regexp"
	"strings"
	"testing"

	"stet/domain/store"
	"stet/domain/workspace"
)

// Opened returns the id of the page that a form leads to.
func (r *reply) Opened() string {
	r.t.Helper()
	return path.Base(r.WantStatus(http.StatusSeeOther).Header.Get("Location"))
}

func TestADuplicateHasItsOwnSubpagesLinksAndFiles(t *testing.T) {
	s := newSite(t)
	s.Member("Mei", workspace.Editor)
	top := s.Titled("Top", "")
	plan, after := s.Ana.Under(top, "Plan", ""), s.Ana.Under(top, "After", "")
	step, secret := s.Ana.Under(plan, "Step", "Detail"), s.Ana.Under(plan, "Zephyr", "")
	s.Ana.Restrict(secret, "Ana")
	file := s.Ana.Upload(plan, "a.png", strings.NewReader("picture")).FileURL()
	s.Ana.Op("create_block", plan, P{"content": "[in](/d/" + step + "#" + s.BlockID(step, "Detail") + ") [out](/d/" + after + ") ![](" + file + ")"}).OK()
	ana, mei := s.Browser("Ana"), s.Browser("Mei")

	copied := mei.Form("/d/" + plan + "/duplicate").Opened()
	s.WantChildren(top, "Plan,Plan (copy),After")
	s.WantChildren(copied, "Step")
	inner := s.Ana.Op("list_documents", "", P{"parent_id": copied}).OK().Documents[0].ID
	own := regexp.MustCompile(`/files/[^)]+`).FindString(s.Markdown(copied))
	s.WantPage(copied, "[in](/d/"+inner+"#"+s.BlockID(inner, "Detail")+") [out](/d/"+after+") ![]("+own+")")
	want(t, "the copy's file is the original's", own == file, false)
	mei.Get(own).WantText("picture")

	whole := ana.Form("/d/" + plan + "/duplicate").Opened()
	s.WantChildren(whole, "Step,Zephyr")
	mei.Get("/d/" + whole).WantText("Step").WantNoText("Zephyr")
	s.Agent.Op("duplicate_document", plan, P{"subpages": true}).WantError("forbidden", "one page at a time")
}

func TestAcceptingADuplicateLendsItNoFileOfTheReviewers(t *testing.T) {
	s := newSite(t)
	ben, vault := s.Member("Ben", workspace.Editor), s.Titled("Vault", "")
	s.Ana.Restrict(vault, "Ana")
	hidden, page := s.Ana.Upload(vault, "pay.txt", strings.NewReader("98765")).FileURL(), s.Titled("Links", "")
	open := s.Ana.Upload(page, "map.txt", strings.NewReader("north")).FileURL()
	ben.Op("create_block", page, P{"content": "[pay](" + hidden + ") [map](" + open + ")"}).OK()
	staged := s.AgentOf("Ben", "Helper", "all").Op("duplicate_document", page, nil).OK()
	s.Ana.Accept(staged.ShadowID).OK()
	files := regexp.MustCompile(`/files/[^)]+`).FindAllString(s.Markdown(staged.DocumentID), -1)
	ben.Get(files[0]).WantError("not_found", "no file")
	ben.Get(files[1]).WantText("north")
}

func TestATemplateIsFilledInAndTakesOnlyABlankPagesPlace(t *testing.T) {
	s := newSite(t)
	ana := s.Browser("Ana")
	template, top := s.Titled("Weekly {date}", "By **{author}**"), s.Titled("Top", "")
	s.Ana.Under(template, "Actions {date}", "")
	ana.Form("/d/"+template+"/template", "on", "true").WantStatus(http.StatusOK)
	blank, written := s.Ana.Under(top, "", ""), s.Ana.Under(top, "", "Mine")
	ana.Get("/d/" + blank).WantText("template=" + template)
	ana.Get("/d/" + written).WantNoText("template=")

	made := ana.Form("/templates", "template", template, "parent", top, "blank", blank, "today", "2026-03-31").Opened()
	s.WantPage(made, "By **Ana**")
	s.WantChildren(made, "Actions 2026-03-31")
	ana.Form("/templates", "starter", "meeting", "parent", top, "blank", written, "today", "2026-04-01").Opened()
	s.WantChildren(top, "Weekly 2026-03-31,,Meeting notes, 2026-04-01")
	s.WantPage(written, "Mine")
	want(t, "templates on offer", len(ana.Get("/templates").Listed(`template=(\w+)`)), 1)

	ana.Form("/templates", "starter", "../guide").WantStatus(http.StatusBadRequest)
	ana.Form("/templates", "starter", "meeting", "today", "soon").WantStatus(http.StatusBadRequest)
	ana.header.Set("Accept-Language", "zh-CN")
	for _, starter := range ana.Get("/templates").Listed(`starter=(\w+)`) {
		want(t, starter+" names its author", strings.Contains(s.Markdown(ana.Form("/templates", "starter", starter).Opened()), "：Ana"), true)
	}
}

func TestDeletingForGoodLeavesNothingButFilesInUse(t *testing.T) {
	s := newSite(t)
	s.Member("Mei", workspace.Editor)
	ana, mei := s.Browser("Ana"), s.Browser("Mei")
	page := s.Titled("Zephyr", "Zephyr's terms")
	inner := s.Ana.Under(page, "Inner", "[[Zephyr]]")
	lone, pasted := s.Ana.Upload(inner, "a.png", strings.NewReader("lone")).FileURL(), s.Ana.Upload(page, "b.png", strings.NewReader("pasted")).FileURL()
	s.Titled("Keeper", "![]("+pasted+")")
	s.Ana.Op("add_comment", page, P{"block_id": s.BlockID(page, "Zephyr's terms"), "body": "Agreed"}).OK()
	staged := s.Agent.Op("replace_text", page, P{"find": "terms", "replace": "price", "match_scope": "document"}).OK()
	ana.Get("/d/" + page)
	ana.Form("/d/"+page+"/favourite", "on", "true")
	ana.Form("/trash/" + page + "/erase").WantStatus(http.StatusBadRequest).WantText("not in the trash")

	mei.Form("/d/" + page + "/delete").WantText("Undo")
	mei.Get("/d/"+inner).WantText("This page is in the trash.", "Restore").WantNoText("<stet-page", "Delete for good")
	mei.Get("/trash?q=zeph").WantText("Zephyr")
	mei.Get("/trash?q=other").WantNoText("Zephyr")
	mei.Form("/trash/" + page + "/erase").WantStatus(http.StatusForbidden)
	mei.Form("/trash/empty").WantStatus(http.StatusForbidden)
	ana.Form("/trash/empty").WantStatus(http.StatusSeeOther)

	for _, address := range []string{"/d/" + page, "/d/" + inner, lone} {
		ana.Get(address).WantStatus(http.StatusNotFound)
	}
	mei.Get(pasted).WantText("pasted")
	want(t, "files on disk", len(strings.Fields(s.storedFiles())), 1)
	s.Ana.WantFound("zephyr", nil)
	for _, address := range []string{"/home", "/reviews", "/reviews/" + staged.ShadowID, "/runs/" + staged.RunID, "/audit"} {
		if r := ana.Get(address).WantNoText("Zephyr"); r.Code >= http.StatusInternalServerError {
			t.Errorf("%s answers %d", address, r.Code)
		}
	}
	if s.db.Shared() { // both databases have one schema
		return
	}
	want(t, "tables whose rows would keep a page from being deleted", must(store.All(t.Context(), s.db, store.Column[string], `
		SELECT name FROM sqlite_schema, pragma_foreign_key_list(name) WHERE "table" = 'pages' AND on_delete = 'NO ACTION'`)), nil)
}
