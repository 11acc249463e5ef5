package web

import (
	"net/http"
	"net/url"
	"regexp"
	"testing"

	"stet/domain/workspace"
)

// copyOf is another browser with the cookies that one has now.
func (s *site) copyOf(browser *client) *client {
	thief, address := s.Stranger(), must(url.Parse(s.URL))
	thief.http.Jar.SetCookies(address, browser.http.Jar.Cookies(address))
	return thief
}

func TestAMemberKeepsTheirNamePasswordAndSessions(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.Member("Mei", workspace.Editor)
	page, desk, phone := s.Page("One"), s.Browser("Ana"), s.Stranger()
	desk.Follow(desk.Form("/settings", "name", "安娜")).WantText("<strong>安娜</strong>")
	desk.Form("/settings", "name", " ").WantStatus(http.StatusBadRequest)

	phone.With("User-Agent", "Mozilla/5.0 (iPhone) Version/18.0 Mobile/15E148 Safari/604.1").SignsIn("Ana", password)
	socket, list := phone.Socket(page, "p", 1), desk.Get("/settings/account").WantText("Safari on iPhone", "from 127.0.0.1", "This browser")
	revoke := regexp.MustCompile(`/settings/account/sessions/\w+/end`).FindString(list.Body)
	s.Browser("Mei").Form(revoke).WantStatus(http.StatusNotFound)
	desk.Form(revoke).WantStatus(http.StatusOK).WantNoText("iPhone")
	socket.WantClose(4401)

	phone = s.Browser("Ana")
	desk.Form("/settings/account/sessions/end")
	want(t, "signed in after ending the others", []bool{desk.signedIn(), phone.signedIn()}, []bool{true, false})

	phone = s.Browser("Ana")
	thief, here, there := s.copyOf(desk), desk.Socket(page, "d", 1), phone.Socket(page, "q", 1)
	desk.Form("/settings/account/password", "current", "a guess", "password", "a new secret").WantStatus(http.StatusBadRequest).WantText("current password is wrong")
	desk.Form("/settings/account/password", "current", password, "password", "short").WantStatus(http.StatusBadRequest)
	want(t, "the phone after a refused change", phone.signedIn(), true)
	desk.Form("/settings/account/password", "current", password, "password", "a new secret").WantText("password is changed")
	want(t, "signed in after the change", []bool{desk.signedIn(), phone.signedIn(), thief.signedIn()}, []bool{true, false, false})
	there.WantClose(4401)
	want(t, "typing goes on here", here.Edit(1, 1, typing(1, "!")).Version, 2)
	phone.SignsIn("Ana", password).WantStatus(http.StatusUnauthorized)
	phone.SignsIn("Ana", "a new secret").WantStatus(http.StatusSeeOther)

	wantAudit(desk, "rename_member", "Ana → 安娜")
	wantAudit(desk, "sign_in", "127.0.0.1", "unauthorized")
	for _, operation := range []string{"end_session", "end_other_sessions", "change_password"} {
		wantAudit(desk, operation)
	}
}

func TestASessionsSecretIsReplacedAtSignInAndDaily(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	page, browser := s.Page("One"), s.Browser("Ana")
	thief := s.copyOf(browser)
	browser.SignsIn("Ana", password)
	want(t, "the session from before a sign-in", thief.signedIn(), false)

	thief = s.copyOf(browser)
	socket := browser.Socket(page, "a", 1)
	s.exec(`UPDATE sessions SET rotated_at = rotated_at - 25 * 3600 * 1000`)
	want(t, "just after a day's first load", []bool{browser.signedIn(), thief.signedIn()}, []bool{true, true})
	s.exec(`UPDATE sessions SET rotated_at = rotated_at - 61 * 1000`)
	want(t, "a minute later", []bool{browser.signedIn(), thief.signedIn()}, []bool{true, false})
	browser.Form("/settings/account/sessions/end") // every socket proves its rights again
	want(t, "an open socket goes on", socket.Edit(1, 1, typing(1, "!")).Version, 2)

	s.exec(`UPDATE sessions SET expires_at = 1`)
	want(t, "an expired session", browser.signedIn(), false)
}

func TestAResetLinkOpensNothingThatItsAdminDoesNotRun(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	token := s.Member("Mei", workspace.Editor)
	ana, before, mei := s.Browser("Ana"), s.Browser("Mei"), s.Stranger()
	ana.Form(s.seatOf("Ana") + "/reset").WantStatus(http.StatusBadRequest)
	replaced, link := ana.Form(s.seatOf("Mei")+"/reset").link(), ana.Form(s.seatOf("Mei")+"/reset").link()
	mei.Get(replaced).WantStatus(http.StatusNotFound)
	mei.Form(link, "password", "short").WantStatus(http.StatusBadRequest)
	want(t, "before the link is used", before.signedIn(), true)
	mei.Form(link, "password", "a new secret").WantStatus(http.StatusSeeOther)
	want(t, "signed in", []bool{mei.signedIn(), before.signedIn()}, []bool{true, false})
	token.Get("/api/v1/documents").WantError("unauthorized", "revoked")
	s.Stranger().Form(link, "password", "taken over").WantStatus(http.StatusNotFound)
	wantAudit(ana, "offer_reset", emailOf("Mei"))
	wantAudit(ana, "reset_password")

	link = ana.Form(s.seatOf("Mei") + "/reset").link()
	s.exec(`UPDATE password_resets SET expires_at = 1`)
	mei.Get(link).WantStatus(http.StatusNotFound)

	link = ana.Form(s.seatOf("Mei") + "/reset").link()
	s.outsider()
	eve := s.Browser("Eve")
	eve.Form(s.seatOf("Mei") + "/reset").WantStatus(http.StatusNotFound)
	s.Stranger().Form(eve.Invite(workspace.Editor)+"?as=account", "email", emailOf("Mei"), "password", "a new secret").WantStatus(http.StatusSeeOther)
	s.Stranger().Form(link, "password", "taken over").WantStatus(http.StatusNotFound)
	eve.Form(s.seatOf("Mei") + "/reset").WantStatus(http.StatusForbidden).WantText("stet user reset")
	eve.Form(s.seatOf("Mei") + "/deactivate") // which could be taken back
	ana.Form(s.seatOf("Mei") + "/reset").WantStatus(http.StatusForbidden)

	key := must(s.handlers.Workspace.OfferResetAsOperator(t.Context(), must(s.handlers.Workspace.MemberByEmail(t.Context(), emailOf("Mei")))))
	s.Stranger().Form("/reset/"+key, "password", "the operator's").WantStatus(http.StatusSeeOther)
	s.Stranger().SignsIn("Mei", "the operator's").WantStatus(http.StatusSeeOther)
}
