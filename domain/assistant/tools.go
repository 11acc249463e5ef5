package assistant

import (
	"slices"

	"github.com/google/jsonschema-go/jsonschema"

	"stet/domain/llm"
	"stet/domain/ops"
	"stet/domain/workspace"
)

const waitForReview = "wait_for_review"

// offered is the operations that a model is told of, each with the parameters that it needs.
// The fewer there are, the better a small model chooses.
var offered = map[string][]string{
	"search_documents":   {"query", "any_word"},
	"list_documents":     {"parent_id", "cursor"},
	"query":              {"document_id"},
	"replace_text":       {"document_id", "find", "replace", "block_id", "match_scope"},
	"update_block":       {"document_id", "block_id", "content", "priority", "tags"},
	"create_block":       {"document_id", "content", "after_block_id", "before_block_id"},
	"delete_block":       {"document_id", "block_id"},
	"move_block":         {"document_id", "block_id", "after_block_id", "before_block_id"},
	"create":             {"title", "content", "parent_id"},
	"rename_document":    {"document_id", "title"},
	"move_document":      {"document_id", "parent_id"},
	"duplicate_document": {"document_id"},
	"delete_document":    {"document_id"},
}

var (
	reading = []string{"search_documents", "list_documents", "query"}
	onPages = []string{"create", "rename_document", "move_document", "duplicate_document", "delete_document"}
)

// tools includes the operations that are switched off, so that asking for one gives a card that says where to turn it on.
func (t *turn) tools() (tools []llm.Tool) {
	unswitched := t.caller
	unswitched.Agent.Allowed = []string{workspace.AllWrites}
	for _, op := range ops.Offered(unswitched) {
		names := offered[op.Name]
		if names == nil || t.run.Scope != nil && slices.Contains(onPages, op.Name) {
			continue
		}
		schema := &jsonschema.Schema{Type: "object", Properties: map[string]*jsonschema.Schema{}, PropertyOrder: names}
		for _, name := range names {
			schema.Properties[name] = op.Schema.Properties[name]
			if slices.Contains(op.Schema.Required, name) && (name != "document_id" || t.run.PageID == "") {
				schema.Required = append(schema.Required, name)
			}
		}
		tool := llm.Tool{Name: op.Name, Description: op.Description, Schema: schema}
		if op.Name == "query" {
			tool.Description = "Read a page."
			schema.Properties["about"] = &jsonschema.Schema{Type: "string", Description: "Of a long page, read the parts with these words."}
		}
		tools = append(tools, tool)
	}
	if t.caller.MayEdit() {
		tools = append(tools, llm.Tool{Name: waitForReview, Description: "Only if your next step depends on it: wait until the person has reviewed your edits."})
	}
	return tools
}
