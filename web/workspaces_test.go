package web

import (
	"strings"
	"testing"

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

func TestNoOperationReachesAnotherWorkspaceOrARestrictedPage(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	person, agent := s.outsider()
	admin, adminsAgent := s.Member("Ben", workspace.Admin), s.AgentOf("Ben", "Spy", "all")
	hers, his := person.Under("", "Own", ""), admin.Under("", "Own", "")
	strangers := map[*client]string{person: hers, agent: hers, admin: his, adminsAgent: his}
	for _, op := range ops.All() {
		page, request := s.sample(op)
		s.Ana.Restrict(page, "Ana")
		shadow := s.Agent.Op("create_block", page, P{"content": "Between"}).OK().ShadowID
		for name, id := range map[string]string{"document_id": page, "parent_id": page, "under_id": page, "shadow_id": shadow} {
			if op.Schema.Properties[name] == nil {
				continue
			}
			for eve, own := range strangers {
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
			for eve := range strangers {
				eve.Op(op.Name, "", request).WantNoText(page, "Notes", "Between")
			}
		}
		s.WantPage(page, "Allowed\n\nBetween\n\n- Target")
	}
	ours := s.Ana.Caller().Workspace.ID
	person.With("X-Workspace-Id", ours).Get("/api/v1/documents").WantError("forbidden", "no member")
}
