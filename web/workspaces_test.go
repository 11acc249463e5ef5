package web

import (
	"net/http"
	"strings"
	"testing"

	"github.com/labstack/echo/v4"

	"stet/domain/ops"
	"stet/domain/workspace"
)

// outsider makes Eve the admin of a second workspace, and of no other.
func (s *site) outsider() (person, agent *client) {
	person = s.Member("Eve", workspace.Admin)
	s.exec(`INSERT INTO workspaces VALUES ('other', 'Other', 9000000000000)`)
	s.exec(`UPDATE memberships SET workspace_id = 'other' WHERE member_id = (SELECT id FROM members WHERE name = 'Eve')`)
	return person, s.AgentOf("Eve", "Spy", "all")
}

func TestNoOperationReachesAnotherWorkspace(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	person, agent := s.outsider()
	own := person.Op("create", "", P{"title": "Own"}).OK().DocumentID
	for _, op := range ops.All() {
		page, request := s.sample(op)
		shadow := s.Agent.Op("create_block", page, P{"content": "Between"}).OK().ShadowID
		for name, id := range map[string]string{"document_id": page, "parent_id": page, "under_id": page, "shadow_id": shadow} {
			if op.Schema.Properties[name] == nil {
				continue
			}
			for _, eve := range []*client{person, agent} {
				try := func(id string) string {
					config := s.resolve(page, request)
					if config["document_id"] != nil {
						config["document_id"] = own
					}
					config[name] = id
					return strings.ReplaceAll(eve.Op(op.Name, "", config).WantNoText("Between", "Notes").Body, id, "ID")
				}
				want(t, op.Name+" with a foreign "+name, try(id), try("AAAAAAAAAAAA"))
			}
		}
		if op.Schema.Properties["document_id"] == nil && !op.Writes {
			agent.Op(op.Name, "", request).WantNoText(page, "Notes", "Between")
		}
		s.WantPage(page, "Allowed\n\nBetween\n\n- Target")
	}
	ours := must(s.handlers.Workspace.ByToken(t.Context(), strings.TrimPrefix(s.Ana.header.Get("Authorization"), "Bearer "), "")).Workspace.ID
	person.With("X-Workspace-Id", ours).Get("/api/v1/documents").WantError("forbidden", "no member")
}

// Every route is given each foreign id, in its path and in its query. It must answer as it does to an id that nothing has.
func TestNoRouteTellsOfAnotherWorkspace(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	page := s.Ana.Op("create", "", P{"title": "Secret title", "content": "Secret text"}).OK().DocumentID
	trashed := s.Ana.Op("create", "", P{"title": "Secret trash"}).OK().DocumentID
	s.Ana.Op("delete_document", trashed, nil).OK()
	staged := s.Stage(page, "Secret text, changed")
	file := s.Ana.Do(http.MethodPost, "/api/v1/documents/"+page+"/files?name=a.txt", "text/plain", strings.NewReader("Secret file")).WantStatus(http.StatusCreated).result.ID
	person, _ := s.outsider()
	browser := s.Browser("Eve")
	for _, route := range s.Handler.(*echo.Echo).Routes() {
		eve := browser
		if strings.HasPrefix(route.Path, "/api/") {
			eve = person
		} else if route.Path == "/logout" {
			continue
		}
		try := func(id string) int {
			path := strings.NewReplacer(":id", id, ":page", page, ":change", staged.Changes[0].ID, ":version", "1", ":name", "a.txt").Replace(route.Path)
			query := "?version=1&name=a.txt&q=Secr&target=/d/" + id + "&page=" + id + "&document=" + id + "&open=" + id + "&shown=" + id + "&parent_id=" + id
			return eve.Do(route.Method, path+query, "", nil).WantNoText("Secret t", "Secret f", "et text", "et title", emailOf("Ana"), ">Ana<", "for Ana").Code
		}
		unknown := try("AAAAAAAAAAAA")
		for _, id := range []string{page, trashed, staged.ShadowID, staged.RunID, file} {
			want(t, route.Method+" "+route.Path, try(id), unknown)
		}
	}
	s.WantPage(page, "Secret text")
	want(t, "the shadow", s.Ana.Shadow(staged.ShadowID).OK().Status, "pending_review")
}
