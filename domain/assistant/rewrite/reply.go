package rewrite

import (
	"regexp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"stet/domain/fault"
)

// edit is one entry of a reply. Models stray from the names that they were given, so each field has several.
type edit map[string]any

var (
	listNames = []string{"edits", "ops", "operations", "changes", "blocks"}
	textNames = []string{"text", "content", "new_text", "markdown", "replace"}

	opening  = regexp.MustCompile(`\{\s*"|\[\s*\{`)
	begun    = regexp.MustCompile(`\{\s*"(?:edits|text|block)"\s*:`)
	fenced   = regexp.MustCompile("(?s)^(```+|~~~+)[ \t]*([\\w+-]*)[ \t]*\r?\n(.*?)\\s*(```+|~~~+)$")
	thinking = regexp.MustCompile(`(?s)^\s*<think>.*?</think>`)
	preamble = regexp.MustCompile(`(?i)^(?:sure|certainly|of course|okay|here(?:'s|’s| is| are)|好的|以下是|下面是)[^\n]{0,100}[:：]\s*\n`)
	wrapped  = regexp.MustCompile(`(?s)^<text>(.*)</text>$`)
	forCode  = regexp.MustCompile(`(?i)\bcode ?(?:block|fence)|\bas code\b|代码块`)
)

func (e edit) get(names ...string) any {
	for _, name := range names {
		if e[name] != nil {
			return e[name]
		}
	}
	return nil
}

func (e edit) text(names ...string) string {
	text, _ := e.get(names...).(string)
	return text
}

// maxTries bounds the search for JSON among prose.
const maxTries = 20

func (t *Task) edits(reply string) ([]edit, error) {
	reply = strings.TrimSpace(t.withoutReasoning(reply))
	for _, at := range opening.FindAllStringIndex(reply, maxTries) {
		var value any
		err := json.UnmarshalDecode(jsontext.NewDecoder(strings.NewReader(reply[at[0]:]), jsontext.AllowDuplicateNames(true)), &value)
		if edits, found := editsIn(value); err == nil && found {
			return edits, nil
		}
		// An entry of a list that was broken off is not the whole reply.
		if err != nil && (reply[at[0]] == '[' || begun.MatchString(reply[at[0]:min(len(reply), at[0]+40)])) {
			break
		}
	}
	if !t.single() || reply == "" || begun.MatchString(reply) || opening.MatchString(reply[:min(len(reply), 4)]) {
		return nil, fault.New(fault.ModelFailed, "the model's reply was not the JSON that it was asked for")
	}
	return []edit{{"text": preamble.ReplaceAllString(reply, "")}}, nil
}

// withoutReasoning is for chat templates that open the <think> tag themselves, so that a reply holds only its end.
func (t *Task) withoutReasoning(reply string) string {
	const end = "</think>"
	_, after, closed := strings.Cut(reply, end)
	if !closed || strings.HasPrefix(reply, "{") || strings.HasPrefix(reply, "```") {
		return reply
	}
	if _, asked, _ := t.Prompt(); strings.Contains(asked, end) {
		return reply // the page is about such tags
	}
	return after
}

func editsIn(value any) (edits []edit, found bool) {
	switch value := value.(type) {
	case map[string]any:
		if list := edit(value).get(listNames...); list != nil {
			return editsIn(list)
		}
		return []edit{value}, edit(value).get(textNames...) != nil || edit(value).get("block", "block_id") != nil
	case []any:
		for _, entry := range value {
			more, found := editsIn(entry)
			if !found {
				return nil, false
			}
			edits = append(edits, more...)
		}
		return edits, true
	}
	return nil, false
}

// Unwrap takes off the reasoning and the fence that a model put around content. A code block that the request asked for stays.
func Unwrap(content, request string) string {
	bare := strings.TrimSpace(thinking.ReplaceAllString(content, ""))
	bare = strings.TrimSpace(wrapped.ReplaceAllString(bare, "$1"))
	if found := fenced.FindStringSubmatch(bare); found != nil {
		language, inside := strings.ToLower(found[2]), found[3]
		plain := slices.Contains([]string{"", "text", "txt", "plaintext"}, language) && !forCode.MatchString(request) && !strings.Contains(inside, found[1])
		if plain || language == "markdown" || language == "md" {
			return inside
		}
	}
	if bare == strings.TrimSpace(content) {
		return content
	}
	return bare
}
