package llm

import (
	"cmp"
	"regexp"
)

// refusesToolsWhileReasoning matches GPT-5.4 and later.
var refusesToolsWhileReasoning = regexp.MustCompile(`^gpt-(5\.([4-9]|\d\d)|[6-9])`)

// openAIRequest holds no field that is not needed, as some servers refuse what they do not know.
func (m *Model) openAIRequest(request Request) object {
	var messages, tools []object
	if request.System != "" {
		messages = append(messages, object{"role": "system", "content": request.System})
	}
	for _, message := range request.Messages {
		messages = append(messages, m.openAIMessage(message))
	}
	for _, tool := range request.Tools {
		tools = append(tools, object{"type": "function", "function": object{"name": tool.Name, "description": tool.Description, "parameters": flatten(tool.Schema)}})
	}
	body := object{
		"model": m.config.Model, "messages": messages, "stream": true, "stream_options": object{"include_usage": true},
		cmp.Or(m.provider.capField, "max_tokens"): request.MaxTokens,
	}
	if len(tools) > 0 {
		body["tools"] = tools
		if m.provider.Name == openAIName && refusesToolsWhileReasoning.MatchString(m.config.Model) {
			body["reasoning_effort"] = "none"
		}
	}
	switch {
	case request.Schema == nil:
	case m.provider.jsonObject:
		body["response_format"] = object{"type": "json_object"}
	default:
		body["response_format"] = object{"type": "json_schema", "json_schema": object{"name": "reply", "schema": flatten(request.Schema)}}
	}
	return body
}

func (m *Model) openAIMessage(message Message) object {
	sent := object{"role": message.Role, "content": message.Text}
	if message.Role == ToolResult {
		sent["tool_call_id"] = message.ToolCallID
	}
	kept := m.recall(message)
	var calls []object
	for _, call := range message.ToolCalls {
		sentCall := object{"id": call.ID, "type": "function", "function": object{"name": call.Name, "arguments": string(call.sent())}}
		if extra := kept.Extras[call.ID]; extra != nil {
			sentCall["extra_content"] = extra
		}
		calls = append(calls, sentCall)
	}
	if len(calls) > 0 {
		sent["tool_calls"] = calls
	}
	if kept.Reasoning != nil {
		sent["reasoning_content"] = *kept.Reasoning
	} else if m.provider.wantsThoughts && message.Role == Assistant {
		sent["reasoning_content"] = ""
	}
	if len(kept.Details) > 0 {
		sent["reasoning_details"] = kept.Details
	}
	return sent
}
