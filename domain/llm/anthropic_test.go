package llm_test

import (
	"fmt"
	"testing"

	"stet/domain/llm"
	"stet/domain/llm/llmtest"
)

var claudeText = []string{`{"type":"text","text":""}`, `{"type":"text_delta","text":"Look"}`, `{"type":"text_delta","text":"ing."}`}

// claude is a stream of the Messages API. Each block is its start and then its deltas.
func claude(stop string, blocks ...[]string) llmtest.Reply {
	var reply llmtest.Reply
	add := func(kind, format string, args ...any) {
		reply.Events = append(reply.Events, fmt.Sprintf("event: %s\ndata: {\"type\":%[1]q%s}", kind, fmt.Sprintf(format, args...)))
	}
	add("message_start", `,"message":{"content":[],"usage":{"input_tokens":7,"cache_read_input_tokens":3,"output_tokens":1}}`)
	add("ping", "")
	for i, block := range blocks {
		add("content_block_start", `,"index":%d,"content_block":%s`, i, block[0])
		for _, delta := range block[1:] {
			add("content_block_delta", `,"index":%d,"delta":%s`, i, delta)
		}
		add("content_block_stop", `,"index":%d`, i)
	}
	add("message_delta", `,"delta":{"stop_reason":%q},"usage":{"output_tokens":5}`, stop)
	add("message_stop", "")
	return reply
}

func TestAnthropicGetsItsThinkingBackUnchanged(t *testing.T) {
	server := llmtest.New(t, claude("tool_use",
		[]string{`{"type":"thinking","thinking":"","signature":""}`, `{"type":"thinking_delta","thinking":"se"}`, `{"type":"thinking_delta","thinking":"cret"}`, `{"type":"signature_delta","signature":"sig"}`},
		claudeText,
		[]string{`{"type":"tool_use","id":"x","name":"find","input":{}}`, `{"type":"input_json_delta","partial_json":"{\"query\""}`, `{"type":"input_json_delta","partial_json":":\"a\"}"}`},
		[]string{`{"type":"redacted_thinking","data":"d"}`},
		[]string{`{"type":"tool_use","id":"y","name":"list","input":{}}`, `{"type":"input_json_delta","partial_json":""}`},
	), claude("end_turn"), claude("end_turn"), llmtest.Say("Done."))
	model := open(server, "anthropic")
	reply := must(model.Stream(t.Context(), llm.Request{System: "Be brief.", Messages: hello, Tools: tools}, nil))
	if reply.Text != "Looking." || len(reply.ToolCalls) != 2 || reply.Usage != (llm.Usage{Input: 10, Output: 5}) {
		t.Fatalf("got %+v", reply)
	}
	turns := stored(t, reply)
	turns[2].Failed = true
	must(model.Stream(t.Context(), llm.Request{System: "Be brief.", Messages: append(hello, turns...), Tools: tools}, nil))
	sent := server.Requests()[1]
	holds(t, sent.Path+fmt.Sprint(sent.Header), "/v1/messagesmap[", "!/v1/v1", llmtest.Key, "Anthropic-Version")
	holds(t, sent.Body, `"system":[{"text":"Be brief.","type":"text"}]`, `"max_tokens":4096`, `"input_schema":{`,
		`{"role":"assistant","content":[{"signature":"sig","thinking":"secret","type":"thinking"},{"text":"Looking.","type":"text"},`+
			`{"id":"x","input":{"query":"a"},"name":"find","type":"tool_use"},{"data":"d","type":"redacted_thinking"},{"id":"y","input":{},"name":"list","type":"tool_use"}]}`,
		`{"role":"user","content":[{"content":[{"text":"none","type":"text"}],"is_error":false,"tool_use_id":"x","type":"tool_result"},`+
			`{"content":[{"text":"none","type":"text"}],"is_error":true,"tool_use_id":"y","type":"tool_result"}]}`)

	// Once something before it has been shortened, the API would refuse the thinking.
	shortened := append([]llm.Message{{Role: llm.User, Text: "Hi"}}, turns...)
	must(model.Stream(t.Context(), llm.Request{System: "Be brief.", Messages: shortened, Tools: tools}, nil))
	holds(t, server.Requests()[2].Body, "Looking.", `"id":"x"`, `"id":"y"`, "!thinking")

	ask(t, open(server, "compatible"), turns...)
	holds(t, server.Requests()[3].Body, "Looking.", "!secret", "!sig")
}

func TestAnthropicTakesOverAConversation(t *testing.T) {
	server := llmtest.New(t, claude("end_turn", claudeText))
	ask(t, open(server, "anthropic"),
		llm.Message{Role: llm.Assistant, Text: " ", ToolCalls: []llm.ToolCall{{ID: "functions.list:0", Name: "list"}}},
		llm.Message{Role: llm.ToolResult, ToolCallID: "functions.list:0", Text: "none"}, llm.Message{Role: llm.Assistant})
	holds(t, server.Requests()[0].Body, `"id":"functions_list_0"`, `"tool_use_id":"functions_list_0"`, `!"text":" "`, `!"content":[]`)
}
