package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
)

const smallPage, largePage = 20, 2000

// everyOperation times what the server lists for an agent, so that a new operation cannot be left out.
// An agent's writes are staged, which leaves the page the same for every sample.
func everyOperation(ctx context.Context, b *bench, s *server) ([]row, error) {
	agent, err := s.run(ctx, "token", "add", "--email", ana, "--agent", "Bench", "--allow", "all")
	if err != nil {
		return nil, err
	}
	var list struct {
		Tools []struct {
			Name string `json:"name"`
		} `json:"tools"`
	}
	if _, err := s.api(ctx, agent, "/tools", nil, &list); err != nil {
		return nil, err
	}
	overHTTP, overPipes, hangUp, err := s.mcpSessions(ctx, agent)
	if err != nil {
		return nil, err
	}
	defer hangUp()
	small, err := s.requestsOn(ctx, agent, b.library.prose(smallPage))
	if err != nil {
		return nil, err
	}
	large, err := s.requestsOn(ctx, agent, b.library.prose(largePage))
	if err != nil {
		return nil, err
	}
	var rows []row
	for _, tool := range list.Tools {
		name := tool.Name
		if large[name] == nil {
			return nil, fmt.Errorf("requestsOn has no request for %s", name)
		}
		ways, err := inTurn(5, s.byAPI(ctx, agent, name, large[name]), s.byAPI(ctx, agent, name, small[name]),
			byMCP(ctx, overHTTP, name, large[name]), byMCP(ctx, overPipes, name, large[name]))
		if err != nil {
			return nil, err
		}
		r := ways[0]
		r.work = fmt.Sprintf("An agent's %s on %s blocks, through the API", name, thousands(largePage))
		others := fmt.Sprintf("MCP: %s; `stet mcp`: %s. ", r.amount(ways[2].stet.median()), r.amount(ways[3].stet.median()))
		r.peer = peer{fmt.Sprintf("%sWith %d", others, smallPage), ways[1].stet}
		rows = append(rows, r)
	}
	return rows, nil
}

// checkStaged fails for a write that changed nothing. Comments are never staged.
func checkStaged(name string, answer []byte) error {
	var reply struct {
		Staged *bool `json:"requires_review"`
	}
	err := json.Unmarshal(answer, &reply)
	if err == nil && reply.Staged != nil && !*reply.Staged && !strings.HasSuffix(name, "_comment") {
		err = errors.New("it changed nothing")
	}
	return err
}

func (s *server) byAPI(ctx context.Context, agent, name string, params fields) action {
	request := fields{"operation": name}
	maps.Copy(request, params)
	return action{work: name, do: func() (time.Duration, error) {
		var answer []byte
		took, err := s.api(ctx, agent, "/ops", request, &answer)
		return took, cmp.Or(err, checkStaged(name, answer))
	}}
}

// requestsOn makes a page with two versions, and returns each operation's parameters for it.
func (s *server) requestsOn(ctx context.Context, agent, content string) (map[string]fields, error) {
	p, err := s.create(ctx, content)
	if err != nil {
		return nil, err
	}
	const marker = "A quokka marks the middle."
	first, middle := p.blocks[0].ID, p.blocks[len(p.blocks)/2].ID
	var made struct {
		Snapshot string `json:"content"`
		ShadowID string `json:"shadow_id"`
		Thread   string `json:"id"`
	}
	update := fields{"operation": "update_block", "block_id": middle, "content": "Rewritten."}
	for _, step := range []struct {
		token   string
		request fields
	}{
		{s.token, fields{"operation": "export_document", "output_format": "snapshot"}},
		{s.token, fields{"operation": "update_block", "block_id": middle, "content": marker}},
		{s.token, fields{"operation": "add_comment", "block_id": middle, "body": "Why?"}},
		{agent, update},
	} {
		request := fields{"document_id": p.id}
		maps.Copy(request, step.request)
		if _, err := s.api(ctx, step.token, "/ops", request, &made); err != nil {
			return nil, err
		}
	}
	requests := map[string]fields{
		"query": {}, "format_for_llm": {}, "document_info": {}, "export_document": {}, "extract_items": {},
		"move_document": {}, "duplicate_document": {}, "delete_document": {},

		"list_comments":       {},
		"add_comment":         {"block_id": middle, "body": "And here?"},
		"reply_to_comment":    {"comment_id": made.Thread, "body": "Because."},
		"resolve_comment":     {"comment_id": made.Thread},
		"suggest_edit":        {"block_id": middle, "quote": "quokka", "content": "wombat"},
		"diff_document":       {"from_version": 1},
		"create_block":        {"content": "New.", "after_block_id": middle},
		"update_block":        maps.Clone(update),
		"replace_text":        {"find": "quokka", "replace": "wombat"},
		"delete_block":        {"block_id": middle},
		"move_block":          {"block_id": middle, "before_block_id": first},
		"batch_ops":           {"ops": []fields{update, {"operation": "delete_block", "block_id": first}}},
		"markdown_edit":       {"edits": []fields{{"search": "quokka", "replace": "wombat"}}},
		"rename_document":     {"title": "Renamed"},
		"restore_version":     {"version": 1},
		"restore_from_export": {"snapshot": made.Snapshot},
	}
	for _, params := range requests {
		params["document_id"] = p.id
	}
	requests["create"], requests["import_document"] = fields{"content": content}, fields{"content": content}
	requests["list_documents"], requests["search_documents"] = fields{}, fields{"query": "quokka"}
	requests["complete_shadow"] = fields{"shadow_id": made.ShadowID}
	return requests, nil
}
