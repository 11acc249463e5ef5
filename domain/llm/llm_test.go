package llm_test

import (
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/google/jsonschema-go/jsonschema"

	"stet/domain/llm"
	"stet/domain/llm/llmtest"
)

type findParams struct {
	Query string   `json:"query"`
	Tags  []string `json:"tags,omitempty"`
}

var (
	findSchema = must(jsonschema.For[findParams](nil))
	tools      = []llm.Tool{{Name: "find", Description: "Finds pages.", Schema: findSchema}, {Name: "list"}}
	hello      = []llm.Message{{Role: llm.User, Text: "Hello"}}
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// open connects to a scripted server as if it were that provider.
func open(server *llmtest.Server, provider string) *llm.Model {
	config := server.Config()
	config.Provider = provider
	return must(llm.Open(config))
}

// ask says hello with tools on offer, and checks that what was streamed is the reply's text.
func ask(t *testing.T, model *llm.Model, messages ...llm.Message) llm.Reply {
	t.Helper()
	var streamed strings.Builder
	reply, err := model.Stream(t.Context(), llm.Request{Messages: append(hello, messages...), Tools: tools}, func(text string) { streamed.WriteString(text) })
	if err != nil {
		t.Fatal(err)
	}
	if streamed.String() != reply.Text {
		t.Errorf("streamed %q, but the text is %q", streamed.String(), reply.Text)
	}
	return reply
}

// stored is a turn as it comes back from the database, and the results of its calls.
func stored(t *testing.T, reply llm.Reply) []llm.Message {
	t.Helper()
	turns := make([]llm.Message, 1)
	if err := json.Unmarshal(must(json.Marshal(reply.Message)), &turns[0]); err != nil {
		t.Fatal(err)
	}
	for _, call := range reply.ToolCalls {
		turns = append(turns, llm.Message{Role: llm.ToolResult, ToolCallID: call.ID, Text: "none"})
	}
	return turns
}

// holds checks that text has each part, or for a part that starts with "!", that it has not.
func holds(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if bare, absent := strings.CutPrefix(part, "!"); strings.Contains(text, bare) == absent {
			t.Errorf("want %s in %s", part, text)
		}
	}
}

func TestAConversationWithATool(t *testing.T) {
	server := llmtest.New(t,
		llmtest.Reply{Reasoning: "Hm.", Text: "Looking… 找", Calls: []llmtest.Call{{Name: "find", Arguments: findParams{Query: "计划"}}}, Chunk: 2},
		llmtest.Say("Nothing."))
	model := open(server, "")
	first := ask(t, model)
	if first.Text != "Looking… 找" || string(first.ToolCalls[0].Arguments) != `{"query":"计划"}` || first.Usage != (llm.Usage{Input: 10, Output: 5}) {
		t.Errorf("got %+v", first)
	}
	if second := ask(t, model, stored(t, first)...); second.Text != "Nothing." {
		t.Errorf("got %+v", second)
	}
	sent := server.Requests()[1]
	holds(t, sent.Path+" "+sent.Header.Get("Authorization"), "/v1/chat/completions Bearer "+llmtest.Key)
	holds(t, sent.Body, `"reasoning_content":"Hm."`, `"tool_call_id":"call_1_0"`, `"arguments":"{\"query\":\"计划\"}"`)
}
