package web

import (
	"maps"
	"slices"
	"testing"

	"stet/domain/fault"
	"stet/domain/ops"
	"stet/domain/review"
	"stet/domain/workspace"
)

// samples holds a write that works for every operation, on the page of limitedPage. Each touches "Target".
var samples = map[string]P{
	"create":              {"title": "New"},
	"import_document":     {"title": "New", "content": "x"},
	"create_block":        {"content": "x", "parent_block_id": "@Target"},
	"update_block":        {"block_id": "@Target", "content": "x"},
	"replace_text":        {"find": "Target", "replace": "x", "match_scope": "document"},
	"delete_block":        {"block_id": "@Target"},
	"move_block":          {"block_id": "@Target", "before_block_id": "@Allowed"},
	"batch_ops":           {"ops": []P{{"operation": "replace_text", "find": "Allowed", "replace": "x"}, {"operation": "delete_block", "match_text": "Target"}}},
	"markdown_edit":       {"edits": []P{{"search": "Target", "replace": "Target too"}}},
	"restore_version":     {"version": 1},
	"restore_from_export": {"snapshot": "#snapshot"},
	"suggest_edit":        {"quote": "Target", "content": "x"},
	"rename_document":     {"title": "x"},
	"move_document":       {},
	"duplicate_document":  {},
	"delete_document":     {},
}

// limitedPage returns a page at version 2, and the parameters of a sample on it.
func limitedPage(s *site, sample P) (page string, config P) {
	page = s.Page("Allowed\n\nBetween\n\n- Old")
	snapshot := s.Snapshot(page)
	s.Ana.Op("replace_text", page, P{"find": "Old", "replace": "Target"}).OK()
	if config = s.resolve(page, sample); config["snapshot"] != nil {
		config["snapshot"] = snapshot
	}
	return page, config
}

// forEachWrite is made from the table of operations, so a new one cannot escape these tests.
func forEachWrite(t *testing.T, check func(s *site, name, page string, try func(*client, P) *reply)) {
	t.Parallel()
	s := newSite(t)
	s.Member("Vic", workspace.Viewer)
	for _, op := range slices.DeleteFunc(ops.Writes(), func(op *ops.Operation) bool { return !op.ReturnsChanges() }) {
		t.Run(op.Name, func(t *testing.T) {
			s.t = t
			if samples[op.Name] == nil {
				t.Fatal("samples has no entry for it")
			}
			page, sample := limitedPage(s, samples[op.Name])
			check(s, op.Name, page, func(c *client, extra P) *reply {
				config := maps.Clone(sample)
				maps.Copy(config, extra)
				if op.Schema.Properties["document_id"] == nil {
					return c.Op(op.Name, "", config)
				}
				return c.Op(op.Name, page, config)
			})
			s.WantPage(page, "Allowed\n\nBetween\n\n- Target")
		})
	}
}

func TestEveryWriteOfAnAgentIsStaged(t *testing.T) {
	forEachWrite(t, func(s *site, _, _ string, try func(*client, P) *reply) {
		before := s.Ana.Get("/api/v1/documents").Body
		staged := try(s.Agent, nil).OK()
		want(s.t, "review", []any{staged.RequiresReview, staged.ReviewURL}, []any{true, s.URL + "/reviews/" + staged.ShadowID})
		want(s.t, "the tree", s.Ana.Get("/api/v1/documents").Body, before)
	})
}

func TestEveryWriteKeepsToItsScope(t *testing.T) {
	forEachWrite(t, func(s *site, _, page string, try func(*client, P) *reply) {
		allowed := []string{s.BlockID(page, "Allowed")}
		for _, caller := range []*client{s.Agent, s.Ana} {
			try(caller, P{"allowed_block_ids": allowed}).WantError("block_target_out_of_scope", "")
			try(caller, P{"allowed_block_ids": []string{}}).WantError("block_target_out_of_scope", "")
		}
		frozen := s.Agent.Op("update_block", page, P{"block_id": allowed[0], "priority": "high", "allowed_block_ids": allowed}).OK().ShadowID
		wider := []string{allowed[0], s.BlockID(page, "Target")}
		try(s.Agent, P{"shadow_id": frozen}).WantError("block_target_out_of_scope", "")
		try(s.Agent, P{"shadow_id": frozen, "allowed_block_ids": wider}).WantError("block_target_out_of_scope", "")
	})
}

func TestEveryWriteNeedsItsSwitchAndItsPersonsRights(t *testing.T) {
	forEachWrite(t, func(s *site, name, _ string, try func(*client, P) *reply) {
		reader := s.AgentOf("Ana", "Reader")
		try(reader, nil).WantError("operation_disabled", name)
		reader.Get("/api/v1/tools").WantText(`"name":"query"`).WantNoText(`"name":"` + name + `"`)
		try(s.AgentOf("Vic", "Bot", "all"), nil).WantError("forbidden", "viewer")
		try(s.AgentOf("Vic", ""), nil).WantError("forbidden", "viewer")
	})
}

func TestNoWriteOfAnAgentTouchesALockedBlock(t *testing.T) {
	forEachWrite(t, func(s *site, name, page string, try func(*client, P) *reply) {
		s.Ana.Op("update_block", page, P{"match_text": "Target", "locked": true}).OK()
		if slices.Contains([]string{"create", "import_document", "rename_document", "move_document", "duplicate_document"}, name) {
			try(s.Agent, nil).OK()
		} else {
			try(s.Agent, nil).WantError("block_locked", "locked")
		}
	})
}

func TestASwitchCannotBeReachedThroughAnotherOperation(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	page := s.Page("One\n\nTwo")
	agent := s.AgentOf("Ana", "Editor", "batch_ops", "markdown_edit", "update_block")
	agent.Op("batch_ops", page, P{"ops": []P{{"operation": "delete_block", "match_text": "One"}}}).WantError("operation_disabled", "delete_block")
	agent.Op("markdown_edit", page, P{"full_content": "Two", "base_version": 1}).WantError("operation_disabled", "delete_block")
	agent.Op("update_block", page, P{"match_text": "One", "content": "One\n\nMore"}).WantError("operation_disabled", "create_block")
	agent.Op("update_block", page, P{"match_text": "One", "locked": false}).WantError("forbidden", "person")

	first, reword := s.Snapshot(page), P{"edits": []P{{"search": "One", "replace": "One more"}}}
	s.Ana.Op("update_block", page, P{"match_text": "Two", "priority": "high"}).OK()
	bare := s.AgentOf("Ana", "Bare", "markdown_edit", "restore_version", "restore_from_export")
	bare.Op("markdown_edit", page, reword).WantError("operation_disabled", "update_block")
	bare.Op("restore_version", page, P{"version": 1}).WantError("operation_disabled", "update_block")
	bare.Op("restore_from_export", page, P{"snapshot": first}).WantError("operation_disabled", "update_block")
	bare.Op("restore_from_export", "", P{"snapshot": first}).WantError("operation_disabled", "create is")
	wordsmith := s.AgentOf("Ana", "Wordsmith", "markdown_edit", "restore_version", "replace_text")
	wordsmith.Op("markdown_edit", page, reword).OK()
	wordsmith.Op("markdown_edit", page, P{"edits": []P{{"search": "One", "replace": "# One"}}}).WantError("operation_disabled", "update_block")
	wordsmith.Op("restore_version", page, P{"version": 1}).WantError("operation_disabled", "update_block")
}

func TestScopeCoversAnchorsAndChildren(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	page := s.Page("- a x\n  - b x\n\nc x")
	try := func(operation string, config P) *reply {
		config = s.resolve(page, config)
		config["allowed_block_ids"] = []string{s.BlockID(page, "a x")}
		return s.Agent.Op(operation, page, config)
	}
	try("delete_block", P{"block_id": "@a x"}).WantError("block_target_out_of_scope", s.BlockID(page, "b x"))
	try("move_block", P{"block_id": "@a x", "after_block_id": "@c x"}).WantError("block_target_out_of_scope", s.BlockID(page, "c x"))
	try("markdown_edit", P{"edits": []P{{"search": "c x", "replace": "c x\n\nd"}}}).WantError("block_target_out_of_scope", "beside")
	want(t, "insert", kinds(try("create_block", P{"content": "d\n\ne", "after_block_id": "@a x"}).OK().Changes), "insert insert")
	want(t, "replace", try("replace_text", P{"find": "x", "replace": "y", "match_scope": "document"}).OK().Changes[0].After, "- a y")
}

func TestARunsLimitsHoldInAnEarlierRunsShadow(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	page := s.Page("One\n\nTwo")
	agent := s.Agent.Caller()
	write := func(run *review.Run, shadow string) (any, error) {
		call := ops.NewCall("create_block", P{"document_id": page, "content": "x", "after_text": "Two", "shadow_id": shadow, "more": true})
		return s.handlers.Executor.Execute(t.Context(), agent, call, run)
	}
	scoped, auto := review.NewRun(agent), review.NewRun(agent)
	scoped.Scope, auto.Mode = []string{s.BlockID(page, "One")}, review.ModeAuto
	_, err := write(scoped, must(write(nil, "")).(*ops.Result).ShadowID)
	want(t, "a wider shadow", fault.Is(err, fault.OutOfScope), true)
	_, err = write(review.NewRun(agent), must(write(auto, "")).(*ops.Result).ShadowID)
	want(t, "a shadow that needs no review", fault.Is(err, fault.Forbidden), true)
}
