package web

import (
	"net/http"
	"regexp"
	"strings"
	"testing"

	"stet/domain/workspace"
)

// link finds the path of the invitation or reset link that a reply shows.
func (r *reply) link() string {
	r.t.Helper()
	path := regexp.MustCompile(`/(join|reset)/\w{26}`).FindString(r.WantStatus(http.StatusOK).Body)
	if path == "" {
		r.t.Fatalf("the reply shows no link: %.600s", r.Body)
	}
	return path
}

func (c *client) Invite(role workspace.Role, fields ...string) string {
	c.site.t.Helper()
	return c.Form("/settings/invitations", append(fields, "role", string(role))...).link()
}

// Follow goes where a reply redirects to, as a browser would.
func (c *client) Follow(r *reply) *reply {
	for r.Code == http.StatusSeeOther {
		r = c.Get(r.Header.Get("Location"))
	}
	return r
}

func (c *client) JoinAs(link, name string) *reply {
	return c.Follow(c.Form(link+"?as=new", "name", name, "email", emailOf(name), "password", password))
}

func (c *client) SignsIn(name, password string) *reply {
	return c.Form("/login", "email", emailOf(name), "password", password)
}

func (c *client) signedIn() bool { return c.Get("/settings").Code == http.StatusOK }

// seatOf is the address under which an admin changes a member.
func (s *site) seatOf(name string) string {
	return "/settings/members/" + must(s.handlers.Workspace.MemberByEmail(s.t.Context(), emailOf(name))).ID
}

// NewWorkspace makes one, leaves the browser in it, and returns its id.
func (c *client) NewWorkspace(name string) string {
	made := c.Form("/workspaces", "name", name).WantStatus(http.StatusSeeOther)
	c.Follow(made).WantText(name)
	return strings.TrimPrefix(made.Header.Get("Location"), "/w/")
}

func wantAudit(admin *client, operation string, texts ...string) {
	admin.site.t.Helper()
	admin.Get("/audit?operation=" + operation).WantText(texts...).WantNoText("Nothing matches")
}

func TestAnInvitationLetsInOnePersonWithItsRole(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	page, ana, vic := s.Page("Hello"), s.Browser("Ana"), s.Stranger()
	link := ana.Invite(workspace.Viewer)
	ana.Get("/settings/members").WantText("Invited by Ana").WantNoText(link)

	vic.Get(link).WantText("Ana has invited you", "Viewer")
	vic.Form(link, "name", "Vic", "email", emailOf("Vic"), "password", "short").WantStatus(http.StatusBadRequest).WantText("8 to 1024", `value="Vic"`)
	vic.JoinAs(link, "Ana").WantStatus(http.StatusBadRequest).WantText("already has an account")
	ana.Get(link).WantText("already a member")
	ana.Form(link).WantStatus(http.StatusBadRequest)
	vic.JoinAs(link, "Vic").WantText("Hello", "vic@example.org · Viewer")
	s.AgentOf("Vic", "").Op("create_block", page, P{"content": "No"}).WantError("forbidden", "cannot edit")
	s.Stranger().JoinAs(link, "Eve").WantStatus(http.StatusNotFound).WantText("was used")

	vic.Get("/settings/members").WantText("2 members", emailOf("Ana")).WantNoText("Make link", `name="role"`)
	for _, path := range []string{"/settings/invitations", s.seatOf("Vic") + "/role", s.seatOf("Ana") + "/reset", s.seatOf("Ana") + "/deactivate", "/workspaces", "/settings/workspace"} {
		vic.Form(path, "role", "admin", "name", "Mine").WantStatus(http.StatusForbidden)
	}
	for cause, fields := range map[string][]string{
		"role must be": {"role", "owner"}, "1 to 30 days": {"role", "editor", "days", "31"},
		"not an email": {"role", "editor", "email", "mei"}, "already in the list": {"role", "editor", "email", "VIC@example.org"},
	} {
		ana.Form("/settings/invitations", fields...).WantStatus(http.StatusBadRequest).WantText(cause)
	}

	link = ana.Invite(workspace.Editor, "email", emailOf("Mei"))
	s.Stranger().JoinAs(link, "Eve").WantStatus(http.StatusForbidden).WantText("is for mei@example.org")
	ana.Form(regexp.MustCompile(`/settings/invitations/\w+/revoke`).FindString(ana.Get("/settings/members").Body)).WantStatus(http.StatusOK)
	s.Stranger().Get(link).WantStatus(http.StatusNotFound)

	link = ana.Invite(workspace.Editor)
	s.exec(`UPDATE invitations SET expires_at = 1`)
	s.Stranger().JoinAs(link, "Eve").WantStatus(http.StatusNotFound)
	_, err := s.handlers.Workspace.MemberByEmail(t.Context(), emailOf("Eve"))
	want(t, "a refused joiner has no account", err != nil, true)

	wantAudit(ana, "invite", "mei@example.org: Editor")
	wantAudit(ana, "revoke_invitation", "mei@example.org")
	wantAudit(ana, "join", "vic@example.org: Viewer")
}

func TestARoleChangeAndADeactivationCountAtOnce(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	page, token := s.Page("One"), s.Member("Mei", workspace.Admin)
	ana, mei := s.Browser("Ana"), s.Browser("Mei")
	socket, spare := mei.Socket(page, "m", 1), mei.Invite(workspace.Admin)
	socket.Edit(1, 1, typing(4, "!"))

	ana.Form(s.seatOf("Mei")+"/role", "role", "viewer").WantStatus(http.StatusOK)
	socket.WantClose(4205)
	socket = mei.Socket(page, "m", 2)
	want(t, "her steps", socket.Edit(2, 2, typing(1, "No")).Error.Code, "forbidden")
	s.Stranger().Get(spare).WantStatus(http.StatusNotFound)

	ana.Form(s.seatOf("Ana")+"/role", "role", "editor").WantStatus(http.StatusBadRequest).WantText("needs an admin")
	ana.Form(s.seatOf("Ana") + "/deactivate").WantStatus(http.StatusBadRequest).WantText("needs an admin")

	socket = mei.Socket(page, "n", 2)
	ana.Form(s.seatOf("Mei")+"/deactivate").WantText("Deactivated", "1 member<")
	socket.WantClose(4401)
	token.Op("query", page, nil).WantError("unauthorized", "revoked")
	mei.SignsIn("Mei", password).WantStatus(http.StatusForbidden).WantText("deactivated")
	mei.Form(ana.Invite(workspace.Admin)+"?as=account", "email", emailOf("Mei"), "password", password).WantStatus(http.StatusForbidden).WantText("deactivated")
	ana.Get("/pick/members").WantNoText("Mei")
	ana.Get("/d/" + page).WantText("Mei")

	ana.Form(s.seatOf("Mei") + "/reactivate").WantText("2 members")
	want(t, "her old session", mei.signedIn(), false)
	s.Browser("Mei").Get("/settings").WantText("mei@example.org · Viewer")
	wantAudit(ana, "set_role", "mei@example.org: Admin → Viewer")
	wantAudit(ana, "deactivate_member", "mei@example.org")
	wantAudit(ana, "reactivate_member", "mei@example.org")
}

func TestAMemberOfTwoWorkspaces(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	token, page := s.Member("Mei", workspace.Editor), s.Page("In the first")
	staged, file := s.Stage(page, "In the first, changed"), s.Ana.Upload(page, "a.txt", strings.NewReader("A file")).FileURL()
	ana, mei := s.Browser("Ana"), s.Browser("Mei")
	first := token.Caller().Workspace.ID

	second := ana.NewWorkspace("Design")
	ana.Follow(ana.Form("/settings/workspace", "name", "设计组")).WantText(`value="设计组"`, second)
	other := s.Ana.With("X-Workspace-Id", second).Op("create", "", P{"title": "Sketches", "content": "In the second"}).OK().DocumentID
	token.With("X-Workspace-Id", second).Op("query", other, nil).WantError("forbidden", "no member")
	mei.Get("/d/" + other).WantStatus(http.StatusNotFound)
	mei.Get("/w/" + second).WantStatus(http.StatusNotFound)
	ana.Form(s.seatOf("Mei") + "/deactivate").WantStatus(http.StatusNotFound)

	mei.Follow(mei.Form(ana.Invite(workspace.Viewer))).WantText("In the second", "mei@example.org · Viewer").WantNoText("Notes")
	token.Op("query", other, nil).WantError("invalid_request", second+" (设计组)")
	token.With("X-Workspace-Id", second).Op("create_block", other, P{"content": "No"}).WantError("forbidden", "cannot edit")

	// An address finds its own workspace, whichever the browser was in.
	for _, path := range []string{file, "/reviews/" + staged.ShadowID, "/runs/" + staged.RunID, "/d/" + page} {
		mei.Get("/w/" + second)
		mei.Get(path).WantStatus(http.StatusOK)
	}
	mei.Get("/tree").WantText("Notes").WantNoText("Sketches")
	inSecond := mei.With("X-Workspace-Id", second).With("HX-Request", "true")
	inSecond.Get("/tree").WantText("Sketches").WantNoText("Notes")
	want(t, "a link to the other workspace", inSecond.Get("/d/"+page).Header.Get("HX-Redirect"), "/d/"+page)

	leaving, staying := mei.Socket(other, "a", 1), mei.Socket(page, "b", 1)
	ana.Form(s.seatOf("Mei") + "/deactivate").WantStatus(http.StatusOK)
	leaving.WantClose(4403)
	want(t, "an edit in the first", staying.Edit(1, 1, typing(1, "!")).Version, 2)
	inSecond.Form("/pages").WantStatus(http.StatusForbidden).WantText("no longer a member")
	token.With("X-Workspace-Id", second).Op("query", other, nil).WantError("forbidden", "no member")
	token.With("X-Workspace-Id", first).Op("query", page, nil).OK()
	wantAudit(ana, "create_workspace", "Design")
	wantAudit(ana, "rename_workspace", "Design → 设计组")
}
