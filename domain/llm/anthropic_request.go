package llm

import (
	"regexp"
	"strings"
)

func (m *Model) anthropicRequest(request Request) object {
	type turn struct {
		Role    Role     `json:"role"`
		Content []object `json:"content"`
	}
	var turns []turn
	for _, message := range request.Messages {
		role, content := User, m.anthropicContent(message)
		if message.Role == Assistant {
			role = Assistant
		}
		// The results of one turn's calls must all be in the next turn.
		if last := len(turns) - 1; last >= 0 && turns[last].Role == role {
			turns[last].Content = append(turns[last].Content, content...)
		} else if len(content) > 0 {
			turns = append(turns, turn{role, content})
		}
	}
	body := object{"model": m.config.Model, "max_tokens": request.MaxTokens, "messages": turns, "stream": true}
	if system := textBlocks(request.System); system != nil {
		body["system"] = system
	}
	var tools []object
	for _, tool := range request.Tools {
		tools = append(tools, object{"name": tool.Name, "description": tool.Description, "input_schema": flatten(tool.Schema)})
	}
	if tools != nil {
		body["tools"] = tools
	}
	return body
}

func (m *Model) anthropicContent(message Message) []object {
	if message.Role == ToolResult {
		return []object{{"type": "tool_result", "tool_use_id": anthropicID(message.ToolCallID), "content": textBlocks(message.Text), "is_error": message.Failed}}
	}
	var uses, content []object
	for _, call := range message.ToolCalls {
		uses = append(uses, object{"type": "tool_use", "id": anthropicID(call.ID), "name": call.Name, "input": call.sent()})
	}
	blocks := m.recall(message).Blocks
	if blocks == nil {
		blocks = textBlocks(message.Text)
	}
	for _, block := range blocks {
		if block["type"] != "tool_use" {
			content = append(content, block)
		} else if len(uses) > 0 {
			content, uses = append(content, uses[0]), uses[1:]
		}
	}
	return append(content, uses...)
}

// textBlocks leaves out blank text, which the API refuses.
func textBlocks(text string) []object {
	if strings.TrimSpace(text) == "" {
		return nil
	}
	return []object{{"type": "text", "text": text}}
}

var notInID = regexp.MustCompile(`[^A-Za-z0-9_-]`)

// anthropicID fits an id that another provider may have made, earlier in the conversation.
func anthropicID(id string) string { return notInID.ReplaceAllString(id, "_") }
