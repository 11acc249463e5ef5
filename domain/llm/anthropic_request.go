package llm

import (
	"crypto/sha256"
	"fmt"
	"hash"
	"regexp"
	"strings"
)

// anthropicRequest also returns a digest of the conversation as it is sent. The API binds
// a thinking block to all that came before it, and refuses one whose past has changed.
func (m *Model) anthropicRequest(request Request) (body object, past string) {
	body = object{"model": m.config.Model, "stream": true}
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
	sent := sha256.New()
	sent.Write(encode(body))
	type turn struct {
		Role    Role     `json:"role"`
		Content []object `json:"content"`
	}
	var turns []turn
	for _, message := range request.Messages {
		role, content := User, m.anthropicContent(message, digestOf(sent))
		sent.Write(encode(content))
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
	body["messages"], body["max_tokens"] = turns, request.MaxTokens
	return body, digestOf(sent)
}

func digestOf(sent hash.Hash) string { return fmt.Sprintf("%.8x", sent.Sum(nil)) }

func (m *Model) anthropicContent(message Message, past string) []object {
	if message.Role == ToolResult {
		return []object{{"type": "tool_result", "tool_use_id": anthropicID(message.ToolCallID), "content": textBlocks(message.Text), "is_error": message.Failed}}
	}
	var uses, content []object
	for _, call := range message.ToolCalls {
		uses = append(uses, object{"type": "tool_use", "id": anthropicID(call.ID), "name": call.Name, "input": call.sent()})
	}
	kept := m.recall(message)
	blocks := kept.Blocks
	if kept.Past != past {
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
