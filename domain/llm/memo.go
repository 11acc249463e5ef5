package llm

import (
	"crypto/sha256"
	"fmt"
	"reflect"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// memo is the content of Message.Memo.
type memo struct {
	For string `json:"for"`
	// Reasoning is nil if the provider sent no such field, which DeepSeek tells from an empty one.
	Reasoning *string                   `json:"reasoning_content,omitzero"`
	Details   []object                  `json:"reasoning_details,omitempty"` // OpenRouter's
	Extras    map[string]jsontext.Value `json:"extra_content,omitempty"`     // Gemini's signatures, by call
	Blocks    []object                  `json:"blocks,omitempty"`            // Anthropic's content, in its order
	Past      string                    `json:"past,omitempty"`              // a digest of the conversation that Blocks followed
}

// origin names a model at an address, without giving the address away.
func (m *Model) origin() string {
	return fmt.Sprintf("%.8x", sha256.Sum256([]byte(m.config.Provider+" "+m.config.URL+" "+m.config.Model)))
}

func (m *Model) keep(kept memo, calls []*partialCall) jsontext.Value {
	for _, call := range calls {
		if call.extra == nil {
			continue
		}
		if kept.Extras == nil {
			kept.Extras = map[string]jsontext.Value{}
		}
		kept.Extras[call.id] = call.extra
	}
	if reflect.ValueOf(kept).IsZero() {
		return nil
	}
	kept.For, kept.Details = m.origin(), joinDetails(kept.Details)
	return encode(kept)
}

// recall reads a message's memo, unless another model wrote it.
func (m *Model) recall(message Message) memo {
	var kept memo
	if json.Unmarshal(message.Memo, &kept) != nil || kept.For != m.origin() {
		return memo{}
	}
	return kept
}
