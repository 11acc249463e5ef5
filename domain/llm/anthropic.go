package llm

import (
	"cmp"
	"net/http"
	"strings"

	"github.com/anthropics/anthropic-sdk-go/v2"
	"github.com/anthropics/anthropic-sdk-go/v2/option"
	"github.com/anthropics/anthropic-sdk-go/v2/packages/ssestream"
)

// anthropicEvent is what Stet reads of the events of the Messages API.
type anthropicEvent struct {
	Type    string `json:"type"`
	Index   int    `json:"index"`
	Block   object `json:"content_block"`
	Message struct {
		Usage anthropicUsage `json:"usage"`
	} `json:"message"`
	Usage anthropicUsage `json:"usage"`
	Delta struct {
		Text       string `json:"text"`
		Arguments  string `json:"partial_json"`
		Thinking   string `json:"thinking"`
		Signature  string `json:"signature"`
		StopReason string `json:"stop_reason"`
	} `json:"delta"`
}

type anthropicUsage struct {
	Input     int `json:"input_tokens"`
	Cached    int `json:"cache_creation_input_tokens"`
	FromCache int `json:"cache_read_input_tokens"`
	Output    int `json:"output_tokens"`
}

// partialBlock is a block of content as it arrives.
type partialBlock struct {
	start            object
	words, signature strings.Builder
	call             *partialCall
}

func (m *Model) streamAnthropic(line *line, request Request, got *answer) error {
	// anthropic.NewClient would read keys from the environment and from profile files, and link every other API.
	client := anthropic.Client{Options: []option.RequestOption{
		option.WithBaseURL(strings.TrimSuffix(m.config.URL, "/v1") + "/"), option.WithHTTPClient(line.client()),
		option.WithoutOpenTelemetry(), option.WithStreamIdleTimeout(0),
	}}
	if m.config.Key != "" {
		client.Options = append(client.Options, option.WithAPIKey(m.config.Key))
	}
	body, past := m.anthropicRequest(request)
	var response *http.Response
	if err := client.Post(line.ctx, "v1/messages", []byte(encode(body)), &response); err != nil {
		return err
	}
	defer response.Body.Close()
	var blocks []*partialBlock
	events := ssestream.NewDecoder(response)
	for events.Next() {
		var event anthropicEvent
		if err := readEvent(events.Event().Data, &event); err != nil {
			return err
		}
		switch event.Type {
		case "error":
			return streamError(events.Event().Data)
		case "message_start", "message_delta":
			// Counts are totals so far, and those that have not changed may be left out.
			usage := cmp.Or(event.Usage, event.Message.Usage)
			got.usage = Usage{max(got.usage.Input, usage.Input+usage.Cached+usage.FromCache), usage.Output}
			got.finish = event.Delta.StopReason
		case "content_block_start":
			blocks = append(blocks, got.startBlock(event))
		case "content_block_delta":
			if event.Index < 0 || event.Index >= len(blocks) {
				return errGarbled
			}
			if err := got.extend(blocks[event.Index], event); err != nil {
				return err
			}
		case "message_stop":
			if got.memo.Blocks = toSendBack(blocks); got.memo.Blocks != nil {
				got.memo.Past = past
			}
			return nil
		}
		if len(got.calls) > maxCalls {
			return errTooLong
		}
	}
	got.finish = ""
	return events.Err()
}

func (a *answer) startBlock(event anthropicEvent) *partialBlock {
	block := &partialBlock{start: event.Block}
	if event.Block["type"] == "tool_use" {
		block.call = &partialCall{}
		block.call.id, _ = event.Block["id"].(string)
		block.call.name, _ = event.Block["name"].(string)
		a.calls = append(a.calls, block.call)
	}
	return block
}

func (a *answer) extend(block *partialBlock, event anthropicEvent) error {
	a.text.write(event.Delta.Text)
	block.words.WriteString(event.Delta.Text + event.Delta.Thinking)
	block.signature.WriteString(event.Delta.Signature)
	if block.call != nil {
		block.call.arguments.WriteString(event.Delta.Arguments)
	}
	return a.rut.add(event.Delta.Text + event.Delta.Arguments)
}

// toSendBack keeps a turn that has thinking in it, which must return unchanged and in its place.
func toSendBack(blocks []*partialBlock) []object {
	var kept []object
	thought := false
	for _, block := range blocks {
		switch kind := block.start["type"]; kind {
		case "thinking":
			kept, thought = append(kept, object{"type": kind, "thinking": block.words.String(), "signature": block.signature.String()}), true
		case "redacted_thinking":
			kept, thought = append(kept, block.start), true
		case "tool_use":
			kept = append(kept, object{"type": kind}) // filled in from the message's calls
		case "text":
			kept = append(kept, textBlocks(block.words.String())...)
		}
	}
	if !thought {
		return nil
	}
	return kept
}
