package web

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"stet/domain/diff"
	"stet/domain/doc"
	"stet/domain/doc/doctest"
)

func (s *site) Snapshot(page string) string {
	s.t.Helper()
	return s.Ana.Op("export_document", page, P{"output_format": "snapshot"}).OK().Content
}

func idsByFamily(n *doc.Node, counts map[*doc.Type]int) *doc.Node {
	if family := diff.Family(n.Type); n.Type != doc.Doc {
		counts[family]++
		n = n.WithHead(n.Head().WithAttr("id", fmt.Sprint(family.Name, counts[family])))
	}
	var children []*doc.Node
	for _, child := range n.Children() {
		children = append(children, idsByFamily(child, counts))
	}
	return n.WithChildren(children)
}

// The random pages share the ids of like blocks, so each restore also changes and moves them.
func TestASnapshotRestoresExactly(t *testing.T) {
	t.Parallel()
	s, elsewhere := newSite(t), newSite(t)
	random, byPerson, byAgent := rand.New(rand.NewPCG(5, 5)), s.Page("Mine"), s.Page("Theirs")
	for range 30 {
		content := idsByFamily(doctest.Random(random, doctest.IDs("b")), map[*doc.Type]int{})
		snapshot := `{"stet_snapshot":1,"title":"Notes","page":` + string(content.AppendJSON(nil)) + `}`
		s.Ana.Op("restore_from_export", byPerson, P{"snapshot": snapshot}).OK()
		want(t, "into a page", s.Snapshot(byPerson), snapshot)
		want(t, "on another server", elsewhere.Snapshot(elsewhere.Ana.Op("restore_from_export", "", P{"snapshot": snapshot}).OK().DocumentID), snapshot)

		snapshot = strings.NewReplacer(`,"locked":true`, "", `"locked":true,`, "").Replace(snapshot)
		s.Ana.Accept(s.Agent.Op("restore_from_export", byAgent, P{"snapshot": snapshot}).OK().ShadowID).OK()
		want(t, "through review", s.Snapshot(byAgent), snapshot)
		staged := s.Agent.Op("restore_from_export", "", P{"snapshot": snapshot, "parent_id": byAgent}).OK()
		s.Ana.Accept(staged.ShadowID).OK()
		if want(t, "as a proposed page", s.Snapshot(staged.DocumentID), snapshot); t.Failed() {
			return
		}
	}
}

func TestASnapshotCannotTurnATableIntoText(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	page := s.Page(table)
	forged := `{"stet_snapshot":1,"page":{"type":"doc","content":[{"type":"paragraph","attrs":{"id":"` + s.BlockID(page, "") + `"}}]}}`
	s.Agent.Op("restore_from_export", page, P{"snapshot": forged}).WantError("invalid_request", "cannot become a paragraph")
}

func TestAnAgentCannotLockOrUnlockByRestoring(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	page := s.Page("Intro\n\n- Terms\n  - Price")
	open := s.Snapshot(page)
	s.Ana.Op("update_block", page, P{"match_text": "Price", "locked": true}).OK()
	locked := s.Snapshot(page)
	refused := func(version int, snapshot, cause string) {
		t.Helper()
		s.Agent.Op("restore_version", page, P{"version": version}).WantError("block_locked", cause)
		s.Agent.Op("restore_from_export", page, P{"snapshot": snapshot}).WantError("block_locked", cause)
	}
	refused(1, open, "is locked")
	s.Ana.Op("update_block", page, P{"match_text": "Price", "locked": false}).OK()
	refused(2, locked, "become locked")
	s.Ana.Op("delete_block", page, P{"match_text": "Terms"}).OK()
	refused(2, locked, "become locked")
	s.Agent.Op("restore_from_export", "", P{"snapshot": locked}).WantError("block_locked", "become locked")

	s.Ana.Op("restore_from_export", page, P{"snapshot": locked}).OK()
	s.Ana.Op("replace_text", page, P{"find": "Intro", "replace": "Opening"}).OK()
	want(t, "around a lock that stays", kinds(s.Agent.Op("restore_from_export", page, P{"snapshot": locked}).OK().Changes), "update")
}
