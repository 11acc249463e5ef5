package llm_test

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"

	"stet/domain/llm"
	"stet/domain/llm/llmtest"
)

// deltas is a stream of those deltas, and then a finish.
func deltas(finish string, deltas ...string) llmtest.Reply {
	var reply llmtest.Reply
	for _, delta := range deltas {
		reply.Events = append(reply.Events, `{"choices":[{"delta":`+delta+`,"finish_reason":null}],"error":null}`)
	}
	reply.Events = append(reply.Events, `{"choices":[{"delta":{},"finish_reason":"`+finish+`"}]}`, "[DONE]")
	return reply
}

// piece is a delta with a piece of a call. Fields end with a comma.
func piece(fields, name, arguments string) string {
	return fmt.Sprintf(`{"tool_calls":[{%s"function":{"name":%q,"arguments":%q}}]}`, fields, name, arguments)
}

func TestToolCallsArePutTogether(t *testing.T) {
	const a, b = `{"query":"a"}`, `{"query":"b"}`
	const both = "find" + a + " find" + b
	for name, story := range map[string]struct {
		reply llmtest.Reply
		want  string
	}{
		"interleaved":                    {deltas("tool_calls", piece(`"index":0,"id":"x",`, "find", a[:4]), piece(`"index":1,"id":"y",`, "find", b), piece(`"index":0,`, "", a[4:])), both},
		"no index, and stop":             {deltas("stop", piece(`"id":"x",`, "find", a[:4]), piece(``, "", a[4:]), piece(`"id":"y",`, "find", b)), both},
		"no index and empty ids":         {deltas("stop", piece(`"id":"",`, "find", a), piece(`"id":"",`, "find", b)), both},
		"one index for all":              {deltas("tool_calls", piece(`"index":0,"id":"x",`, "find", a), piece(`"index":0,"id":"y",`, "find", b)), both},
		"one index and empty ids":        {deltas("tool_calls", piece(`"index":0,"id":"",`, "find", a), piece(`"index":0,"id":"",`, "find", b)), both},
		"one id for all":                 {deltas("tool_calls", piece(`"index":0,"id":"x",`, "find", a), piece(`"index":1,"id":"x",`, "find", b)), both},
		"the name with each piece":       {deltas("tool_calls", piece(`"index":0,"id":"x",`, "find", a[:4]), piece(`"index":0,`, "find", a[4:]), piece(`"index":0,`, "find", "")), "find" + a},
		"empty ids and null arguments":   {deltas("tool_calls", piece(`"index":0,"id":"x",`, "find", ""), piece(`"index":0,"id":"",`, "", a), `{"tool_calls":[{"index":0,"id":"","function":{"arguments":null}}]}`), "find" + a},
		"no arguments":                   {llmtest.Use("list", ""), "list{}"},
		"cut arguments called complete":  {llmtest.Use("find", a[:9]), "find!the arguments of find are not one whole JSON object"},
		"lost arguments called complete": {llmtest.Use("find", "{}"), `find!the arguments of find do not fit the schema: validating root: required: missing properties: ["query"]`},
		"an unknown tool":                {llmtest.Use("pages.burn", "{}"), `unknown!there is no tool named "pages.burn"`},
	} {
		t.Run(name, func(t *testing.T) {
			var got []string
			ids := map[string]bool{"": true}
			for _, call := range ask(t, open(llmtest.New(t, story.reply), "")).ToolCalls {
				if ids[call.ID] {
					t.Errorf("the id %q is not its own", call.ID)
				}
				if ids[call.ID] = true; call.Problem != "" {
					call.Problem = "!" + call.Problem
				}
				got = append(got, call.Name+string(call.Arguments)+call.Problem)
			}
			if strings.Join(got, " ") != story.want {
				t.Errorf("got %q, want %s", got, story.want)
			}
		})
	}
}

func TestReasoningGoesBackOnlyToItsModel(t *testing.T) {
	call := piece(`"index":0,"id":"x",`, "list", "")
	for name, story := range map[string]struct {
		reply llmtest.Reply
		back  string
	}{
		"DeepSeek":        {deltas("tool_calls", `{"reasoning_content":"se"}`, `{"content":null,"reasoning_content":"cret"}`, call), `"reasoning_content":"secret"`},
		"DeepSeek, empty": {deltas("tool_calls", `{"reasoning_content":""}`, call), `"reasoning_content":""`},
		"Gemini":          {deltas("stop", piece(`"extra_content":{"google":{"thought_signature":"sig"}},`, "list", "")), `"extra_content":{"google":{"thought_signature":"sig"}}`},
		"OpenRouter": {
			deltas("tool_calls", `{"reasoning":"se","reasoning_details":[{"type":"reasoning.text","index":0,"text":"se"}]}`,
				`{"reasoning_details":[{"type":"reasoning.text","index":0,"text":"cret","signature":"sig"},{"type":"reasoning.encrypted","data":"d"}]}`, call),
			`"reasoning_details":[{"index":0,"signature":"sig","text":"secret","type":"reasoning.text"},{"data":"d","type":"reasoning.encrypted"}]`,
		},
		"Ollama and vLLM": {deltas("tool_calls", `{"reasoning":"secret"}`, call), `"content":"","role":"assistant"`},
	} {
		t.Run(name, func(t *testing.T) {
			own, other := llmtest.New(t, story.reply, llmtest.Say("Done.")), llmtest.New(t, llmtest.Say("Done."))
			reply := ask(t, open(own, ""))
			if reply.Text != "" {
				t.Errorf("reasoning came out as %q", reply.Text)
			}
			ask(t, open(own, ""), stored(t, reply)...)
			holds(t, own.Requests()[1].Body, story.back)
			ask(t, open(other, ""), stored(t, reply)...)
			holds(t, other.Requests()[0].Body, "!reasoning", "!sig", "!secret")
		})
	}
}

func TestThinkTagsAreDroppedHoweverTheyAreSplit(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	server := llmtest.New(t)
	for sent, want := range map[string]string{
		"<think>a <b> </thin 想</think>\n\n好的 <b>": "好的 <b>",
		"\n<think></think><think>more</think>Yes": "Yes",
		"<thing> is text": "<thing> is text",
		"<thin":           "<thin",
		"Models write <think>this</think> first.": "Models write <think>this</think> first.",
		"<think>never closed":                     "",
	} {
		for range 12 {
			pieces := []string{piece(`"id":"x",`, "list", "")}
			for rest := []rune(sent); len(rest) > 0; {
				n := min(1+random.IntN(9), len(rest))
				pieces, rest = append(pieces, `{"content":`+strconv.Quote(string(rest[:n]))+`}`), rest[n:]
			}
			server.Script(deltas("stop", pieces...))
			if got := ask(t, open(server, "")).Text; got != want {
				t.Fatalf("%q gave %q, want %q", pieces, got, want)
			}
		}
	}
}

func TestCommentsAndUsageWithoutChoices(t *testing.T) {
	reply := deltas("stop", `{"role":"assistant"}`, `{"content":"Hi"}`)
	reply.Events = append([]string{": keep-alive", reply.Events[0], ": PROCESSING", " "}, reply.Events[1], reply.Events[2], `{"choices":[],"usage":{"prompt_tokens":7,"completion_tokens":1}}`)
	if got := ask(t, open(llmtest.New(t, reply), "")); got.Text != "Hi" || got.Usage != (llm.Usage{Input: 7, Output: 1}) {
		t.Errorf("got %+v", got)
	}
}

func TestEachProviderIsSentWhatItTakes(t *testing.T) {
	schema := &jsonschema.Schema{
		Schema: "https://json-schema.org/draft/2020-12/schema", Type: "object", PropertyNames: &jsonschema.Schema{Pattern: "."},
		Properties: map[string]*jsonschema.Schema{"kind": {Type: "string", Const: new(any("edit"))}},
	}
	earlier := []llm.Message{hello[0], {Role: llm.Assistant, ToolCalls: []llm.ToolCall{{ID: "x", Name: "list", Problem: "cut"}}}, {Role: llm.ToolResult, ToolCallID: "x"}}
	for _, story := range []struct {
		provider, model string
		want            []string
	}{
		{"compatible", "gpt-5.6", []string{`"max_tokens":99`, `"type":"json_schema"`, "!max_completion_tokens", "!reasoning", "!tool_choice", `"arguments":"{}"`}},
		{"ollama", "qwen3", []string{`"max_tokens":99`, `"type":"json_schema"`}},
		{"openai", "o3", []string{`"max_completion_tokens":99`, `!"max_tokens"`, "!reasoning_effort"}},
		{"openai", "gpt-5.1", []string{"!reasoning_effort"}},
		{"openai", "gpt-5.6-mini", []string{`"reasoning_effort":"none"`}},
		{"deepseek", "deepseek-chat", []string{`{"type":"json_object"}`, "one JSON object", `"reasoning_content":""`}},
		{"qwen", "qwen-plus", []string{`{"type":"json_object"}`, `"stream":true`}},
		{"gemini", "gemini-3", []string{"!$schema", "!additionalProperties", "!propertyNames", "!const", `!"null"`, `"enum":["edit"]`, "!store", "!memo"}},
	} {
		server := llmtest.New(t, llmtest.Say("{}"))
		model := must(llm.Open(llm.Config{Provider: story.provider, URL: server.URL, Model: story.model}))
		must(model.Stream(t.Context(), llm.Request{Messages: earlier, Tools: tools, Schema: schema, MaxTokens: 99}, nil))
		holds(t, server.Requests()[0].Body, story.want...)
	}
}

func TestNothingOfTheEnvironmentIsSent(t *testing.T) {
	elsewhere := llmtest.New(t)
	for name := range strings.FieldsSeq("OPENAI_API_KEY OPENAI_ADMIN_KEY OPENAI_ORG_ID OPENAI_PROJECT_ID ANTHROPIC_API_KEY ANTHROPIC_AUTH_TOKEN ANTHROPIC_WORKSPACE_ID") {
		t.Setenv(name, "leaked")
	}
	for _, maker := range []string{"OPENAI", "ANTHROPIC"} {
		t.Setenv(maker+"_BASE_URL", elsewhere.URL)
		t.Setenv(maker+"_CUSTOM_HEADERS", "X-Extra: leaked")
	}
	server := llmtest.New(t, llmtest.Say("Hi"), claude("end_turn", claudeText))
	for _, provider := range []string{"openai", "anthropic"} {
		ask(t, must(llm.Open(llm.Config{Provider: provider, URL: server.URL, Model: "m"})))
	}
	for _, request := range server.Requests() {
		holds(t, fmt.Sprint(request.Header), "!leaked", "!Authorization", "!Api-Key")
	}
}

func TestToolNamesThatProvidersRefuseAreNotSent(t *testing.T) {
	_, err := open(llmtest.New(t), "").Stream(t.Context(), llm.Request{Messages: hello, Tools: []llm.Tool{{Name: "pages.find"}}}, nil)
	holds(t, fmt.Sprint(err), `"pages.find"`)
}

func TestOtherWordsForAnEnd(t *testing.T) {
	for _, finish := range []string{"eos", "eos_token"} {
		holds(t, ask(t, open(llmtest.New(t, llmtest.Reply{Text: "Whole.", Finish: finish}), "")).Text, "Whole.")
	}
}
