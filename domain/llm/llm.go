// Package llm owns the connection to a language model: which one a workspace
// uses, and one streaming call that hides how providers differ.
//
// It may import fault, store and workspace.
package llm

import (
	"github.com/go-json-experiment/json/jsontext"
	"github.com/google/jsonschema-go/jsonschema"
)

// Role says who a message is from.
type Role string

// The roles. Instructions go in Request.System.
const (
	User       Role = "user"
	Assistant  Role = "assistant"
	ToolResult Role = "tool"
)

// Request is one call of a model.
type Request struct {
	System   string
	Messages []Message
	Tools    []Tool
	// Schema, if set, asks for a reply that is one JSON object of this shape. Keep it flat. The caller checks the reply.
	Schema *jsonschema.Schema
	// MaxTokens caps the reply, a model's reasoning included. 0 means DefaultMaxTokens.
	MaxTokens int
}

// DefaultMaxTokens is the cap of a request that names none.
const DefaultMaxTokens = 4096

// Message is one turn of a conversation. It can be stored as JSON and sent again later.
type Message struct {
	Role      Role       `json:"role"`
	Text      string     `json:"text,omitempty"`
	ToolCalls []ToolCall `json:"tool_calls,omitempty"`
	// ToolCallID is the call that a ToolResult answers, and Failed whether it went wrong.
	ToolCallID string `json:"tool_call_id,omitempty"`
	Failed     bool   `json:"failed,omitzero"`
	// Memo is what a provider wants back with its own turn: reasoning and signatures.
	// It is never for people, and is sent to no other provider or model.
	Memo jsontext.Value `json:"memo,omitzero"`
}

// Tool is something that a model may call.
type Tool struct {
	Name        string // ASCII letters, digits, _ and -; at most 64
	Description string
	Schema      *jsonschema.Schema // nil if it takes nothing
}

// ToolCall is a model's wish to use a tool.
type ToolCall struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	// Arguments is an object that fits the tool's schema, or nil if there is a Problem.
	Arguments jsontext.Value `json:"arguments,omitzero"`
	// Problem says why the call must not be run. Send it back as a failed result, and the model may mend it.
	Problem string `json:"problem,omitempty"`
}

// Reply is what a model answered.
type Reply struct {
	// Message is the turn to append to the conversation.
	Message
	Usage Usage
}

// Usage counts tokens as the provider reports them, which may be not at all.
type Usage struct {
	Input  int `json:"input"`
	Output int `json:"output"`
}
