package web

import (
	"net/http"
	"testing"

	"stet/domain/workspace"
)

// Under makes a page as the client and returns its id.
func (c *client) Under(parent, title, content string) string {
	c.site.t.Helper()
	return c.Op("create", "", P{"title": title, "content": content, "parent_id": parent}).OK().DocumentID
}

// Restrict leaves a page to the client and the members named. With no names it is the client's alone.
func (c *client) Restrict(page, first string, others ...string) {
	c.site.t.Helper()
	emails := []string{emailOf(first)}
	for _, name := range others {
		emails = append(emails, emailOf(name))
	}
	c.Op("set_access", page, P{"emails": emails}).OK()
}

// WantTitles checks all the pages that the client can list.
func (c *client) WantTitles(titles string) {
	c.site.t.Helper()
	var got string
	for _, d := range c.Get("/api/v1/documents").OK().Documents {
		got += " " + d.Title
	}
	want(c.site.t, "pages listed", sorted(got), sorted(titles))
}

func (s *site) CallerOf(name string) workspace.Caller {
	member := must(s.handlers.Workspace.MemberByEmail(s.t.Context(), emailOf(name)))
	return must(s.handlers.Workspace.ByToken(s.t.Context(), must(s.handlers.Workspace.AddToken(s.t.Context(), member, workspace.Grant{})), ""))
}

func TestRestrictionsFollowTheTree(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	ben, cy := s.Member("Ben", workspace.Editor), s.Member("Cy", workspace.Editor)
	top := ben.Under("", "Top", "")
	hr := ben.Under(top, "HR", "")
	pay := ben.Under(hr, "Pay", "")
	ben.Restrict(hr, "Cy")
	s.Ana.WantTitles("Top")
	s.Ana.Op("query", pay, nil).WantError("not_found", "there is no page")
	s.Ana.Op("create", "", P{"parent_id": hr}).WantError("not_found", "there is no page")
	s.Ana.Op("set_access", hr, P{"emails": []string{}}).WantError("not_found", "there is no page")
	want(t, "the top page unfolds", must(s.handlers.Workspace.Page(t.Context(), s.CallerOf("Ana"), top)).HasChildren, false)

	// New pages inherit, and a restriction below can only narrow.
	ben.Under(pay, "Bonus", "")
	ben.Op("set_access", pay, P{"emails": []string{"ANA@example.org"}}).WantText(`"emails":["ben@example.org"]`)
	s.Ana.WantTitles("Top")
	cy.WantTitles("Top HR")

	// A page that moves in is hidden with its children. One that moves out keeps its own restriction.
	memo := s.Ana.Under("", "Memo", "")
	note := s.Ana.Under(memo, "Note", "")
	cy.Op("move_document", memo, P{"parent_id": hr}).OK()
	s.Ana.WantTitles("Top")
	ben.Op("move_document", pay, nil).OK()
	s.Ana.WantTitles("Top Pay Bonus")
	cy.WantTitles("Top HR Memo Note")

	// Neither a copy nor a page that comes back without its parent is laid open.
	cy.Op("duplicate_document", hr, P{"title": "Copy"}).OK()
	cy.Op("delete_document", note, nil).OK()
	cy.Op("delete_document", memo, nil).OK()
	s.Browser("Ana").Get("/trash").WantNoText("Memo", "Note")
	s.Browser("Cy").Form("/trash/" + note + "/restore").WantStatus(http.StatusSeeOther)
	s.Restart()
	s.Ana.WantTitles("Top Pay Bonus")
	ben.WantTitles("Top HR Copy Note Pay Bonus")

	cy.Op("set_access", hr, P{"emails": []string{"nobody@example.org"}}).WantError("invalid_request", "nobody@example.org")
	cy.Op("set_access", hr, nil).WantError("invalid_request", "emails")
	s.Agent.Op("set_access", top, P{"emails": []string{}}).WantError("forbidden", "only a person")
	s.Agent.Get("/api/v1/tools").WantNoText("set_access")
	cy.Op("set_access", hr, P{"emails": []string{}}).WantText(`"restricted":false`)
	s.Ana.WantTitles("Top HR Pay Bonus")
}

func TestSearchLooksPastManyHiddenPages(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	ben := s.Member("Ben", workspace.Editor)
	s.Ana.Under("", "Open", "A long page that names the zephyr only in passing.")
	vault := s.Ana.Under("", "Vault", "")
	inner := s.Ana.Under(vault, "Zephyr", "")
	s.Ana.Restrict(vault, "Ana")
	for range 9 {
		s.Ana.Op("duplicate_document", inner, P{"subpages": true, "parent_id": inner}).OK()
	}
	ben.WantFound("zephyr", P{"limit": 1}, "Open")
	want(t, "more", ben.Search("zephyr", P{"limit": 1}).More, false)
	want(t, "more for Ana", s.Ana.Search("zephyr", P{"limit": 200}).More, true)
}

func TestDeletingForGoodSparesWhatTheAdminCannotSee(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	ben, ana := s.Member("Ben", workspace.Editor), s.Browser("Ana")
	top := s.Ana.Under("", "Top", "")
	diary := ben.Under(top, "Diary", "")
	ben.Under(diary, "Monday", "")
	ben.Restrict(diary, "Ben")
	own := s.Ana.Under(top, "Zephyr", "Pay 100.")
	s.Ana.Restrict(own, "Ana")
	run := s.Ask(s.Ana, own, `replace "100" with "200"`, nil).runID
	s.Ana.Op("delete_document", top, nil).OK()
	ana.Form("/trash/" + top + "/erase").WantStatus(http.StatusSeeOther)

	ana.Get("/trash").WantNoText("Diary", "Zephyr")
	ben.Get("/api/v1/runs/"+run).WantNoText("100", own)
	s.Browser("Ben").Form("/trash/" + diary + "/restore").WantStatus(http.StatusSeeOther)
	ben.WantTitles("Diary Monday")
	s.Ana.WantTitles("")
}

func TestASparedPageKeepsTheReadersOfTwoGroups(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	ws, ana := s.handlers.Workspace, s.Ana.Caller()
	ben, cy := s.Member("Ben", workspace.Editor), s.Member("Cy", workspace.Editor)
	for name, members := range map[string][]*client{"Staff": {s.Ana, ben}, "Finance": {ben, cy}} {
		group := must(ws.AddGroup(t.Context(), ana, name))
		for _, member := range members {
			must(0, ws.JoinGroup(t.Context(), ana, group, member.Caller().Member.ID))
		}
	}
	top := ben.Under("", "Top", "")
	books := ben.Under(top, "Books", "")
	ben.Op("set_access", top, P{"emails": []string{}, "groups": []string{"Staff"}}).OK()
	ben.Op("set_access", books, P{"emails": []string{}, "groups": []string{"Finance"}}).OK()
	s.Ana.Op("delete_document", top, nil).OK()
	s.Browser("Ana").Form("/trash/" + top + "/erase").WantStatus(http.StatusSeeOther)
	s.Browser("Ben").Form("/trash/" + books + "/restore").WantStatus(http.StatusSeeOther)
	ben.WantTitles("Books")
	cy.WantTitles("")
	s.Ana.WantTitles("")
}

func TestAnOrphanIsTakenBackFromTheTrashToo(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	ben, ana := s.Member("Ben", workspace.Editor), s.Browser("Ana")
	top := ben.Under("", "Top", "")
	books, diary := ben.Under(top, "Books", ""), ben.Under("", "Diary", "")
	ben.Under(diary, "Monday", "")
	ben.Restrict(books, "Ben")
	ben.Restrict(diary, "Ben")
	for _, page := range []string{books, top, diary} {
		ben.Op("delete_document", page, nil).OK()
	}
	must(0, s.handlers.Workspace.Deactivate(t.Context(), s.Ana.Caller(), ben.Caller().Member.ID))
	ana.Get("/settings/access").WantText(books, diary, "2 restricted pages").WantNoText("Books", "Diary")
	for _, page := range []string{books, diary} {
		ana.Get(ana.Form("/settings/access/orphans/" + page).WantStatus(http.StatusSeeOther).Header.Get("Location")).WantStatus(http.StatusOK)
	}
	s.Ana.WantTitles("Books Diary Monday")
	s.Member("Cy", workspace.Editor).WantTitles("")
}

func TestLosingAccessClosesSocketsAtOnce(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.Member("Ben", workspace.Editor)
	ws, ana, ben := s.handlers.Workspace, s.CallerOf("Ana"), s.Browser("Ben")
	vault := s.Ana.Under("", "Vault", "")
	s.Ana.Restrict(vault, "Ana")
	group, benID := must(ws.AddGroup(t.Context(), ana, "Team")), s.CallerOf("Ben").Member.ID

	for name, lose := range map[string]func(page string){
		"restriction": func(page string) { s.Ana.Restrict(page, "Ana") },
		"move":        func(page string) { s.Ana.Op("move_document", page, P{"parent_id": vault}).OK() },
		"group":       func(string) { want(t, "leaving", ws.LeaveGroup(t.Context(), ana, group, benID), nil) },
	} {
		want(t, "joining", ws.JoinGroup(t.Context(), ana, group, benID), nil)
		page := s.Ana.Under("", name, "One")
		s.Ana.Op("set_access", page, P{"emails": []string{}, "groups": []string{"team"}}).OK()
		socket := ben.Socket(page, "b", 1)
		lose(page)
		s.Ana.Op("create_block", page, P{"content": "Secret"}).OK()
		socket.WantClose(4404)
	}
}
