package ops

import (
	"slices"
	"strings"
	"unicode"

	"stet/domain/fault"
)

// synonyms holds, for one of Stet's names, what callers used to other editors write in its place.
var synonyms = map[string]string{
	"document_id":       "page page_id doc doc_id document id",
	"block_id":          "block id target target_id target_block_id",
	"match_text":        "match find search old_text",
	"content":           "text markdown body new_text new_content value",
	"full_content":      "content markdown text body new_content",
	"find":              "search old old_text old_string old_str from text query pattern",
	"search":            "find old old_text old_string old_str from",
	"replace":           "new new_text new_string new_str to with replacement content",
	"after_block_id":    "after anchor anchor_id block_id target_block_id position",
	"before_block_id":   "before",
	"parent_block_id":   "parent parent_id",
	"parent_id":         "parent new_parent_id folder",
	"title":             "name new_title",
	"ops":               "operations steps actions edits",
	"edits":             "changes replacements ops",
	"output_format":     "format type",
	"format":            "output_format",
	"max_chars":         "limit max_length max_tokens",
	"max_replacements":  "limit count",
	"match_scope":       "scope all replace_all global",
	"allowed_block_ids": "scope block_ids",
	"base_version":      "version expected_version",
	"min_priority":      "priority",
	"query":             "q search text read get_blocks list_blocks",
	"snapshot":          "content export",

	"create":          "create_document create_page new_page",
	"create_block":    "insert_block add_block append_block insert append",
	"update_block":    "edit_block replace_block update",
	"replace_text":    "replace find_replace search_replace",
	"delete_block":    "remove_block delete",
	"format_for_llm":  "read_document get_document read_page get_page",
	"list_documents":  "list_pages",
	"delete_document": "delete_page",
	"rename_document": "rename_page",

	"markdown":  "md",
	"plain":     "text txt",
	"text":      "plain txt",
	"critical":  "urgent",
	"document":  "all page global",
	"heading1":  "h1 header title",
	"todo_item": "todo task checkbox",
}

// meant returns the known name that a wrong one probably stands for, or nothing.
func meant(wrong string, known []string) string {
	if wrong = bare(wrong); wrong == "" || len(wrong) > 64 {
		return ""
	}
	best, least := "", 2*(len(wrong)/4+1)+1
	for _, name := range known {
		// A synonym ranks after a mere change of case, and before any slip of the keys.
		cost := 2 * slips(wrong, bare(name))
		if slices.ContainsFunc(strings.Fields(synonyms[name]), func(other string) bool { return bare(other) == wrong }) {
			cost = 1
		}
		if cost < least {
			best, least = name, cost
		}
	}
	return best
}

// advise ends the refusal of a name with the one that was probably meant, and all that there are.
func advise(wrong string, known []string) *fault.Error {
	all := strings.Join(known, ", ")
	if name := meant(wrong, known); name != "" {
		return fault.New(fault.InvalidRequest, "did you mean %s? If not, choose from %s", name, all)
	}
	return fault.New(fault.InvalidRequest, "choose from %s", all)
}

// bare makes blockId, block-id and block_id alike.
func bare(name string) string {
	return strings.Map(func(r rune) rune {
		if r == '_' || r == '-' || r == ' ' {
			return -1
		}
		return unicode.ToLower(r)
	}, name)
}

// slips counts the bytes to add, drop or change to turn a into b.
func slips(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0]++
		for j := range len(b) {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
