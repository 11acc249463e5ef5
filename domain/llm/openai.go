package llm

import (
	"bytes"
	"cmp"
	"net/http"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"
	"github.com/openai/openai-go/v3/packages/ssestream"
)

// chunk is read here and not by the SDK, whose types lose reasoning and
// signatures, and cannot tell a missing index from 0.
type chunk struct {
	Error   any `json:"error"`
	Choices []struct {
		Finish string `json:"finish_reason"`
		Delta  struct {
			Content   string      `json:"content"`
			Refusal   string      `json:"refusal"`
			Reasoning *string     `json:"reasoning_content"`
			Details   []object    `json:"reasoning_details"`
			ToolCalls []callPiece `json:"tool_calls"`
		} `json:"delta"`
	} `json:"choices"`
	Usage *struct {
		Input  int `json:"prompt_tokens"`
		Output int `json:"completion_tokens"`
	} `json:"usage"`
}

type callPiece struct {
	Index    *int           `json:"index"`
	ID       string         `json:"id"`
	Extra    jsontext.Value `json:"extra_content"`
	Function struct {
		Name      string `json:"name"`
		Arguments string `json:"arguments"`
	} `json:"function"`
}

func (m *Model) streamOpenAI(line *line, request Request, got *answer) error {
	// openai.NewClient would send the environment's keys to whatever address this is.
	client := openai.Client{Options: []option.RequestOption{option.WithBaseURL(m.config.URL + "/"), option.WithHTTPClient(line.client())}}
	if m.config.Key != "" {
		client.Options = append(client.Options, option.WithAPIKey(m.config.Key))
	}
	var response *http.Response
	if err := client.Post(line.ctx, "chat/completions", []byte(encode(m.openAIRequest(request))), &response); err != nil {
		return err
	}
	defer response.Body.Close()
	var reasoning strings.Builder
	events := ssestream.NewDecoder(response)
	for events.Next() {
		data := events.Event().Data
		if bytes.HasPrefix(data, []byte("[DONE]")) {
			return nil
		}
		var next chunk
		if err := readEvent(data, &next); err != nil {
			return err
		}
		if next.Error != nil {
			return streamError(data)
		}
		if err := got.add(next, &reasoning); err != nil {
			return err
		}
	}
	return events.Err()
}

func (a *answer) add(next chunk, reasoning *strings.Builder) error {
	if next.Usage != nil {
		a.usage = Usage(*next.Usage)
	}
	if len(next.Choices) == 0 {
		return nil
	}
	delta := next.Choices[0].Delta
	if delta.Refusal != "" {
		a.finish = "refusal"
	}
	a.finish = cmp.Or(a.finish, next.Choices[0].Finish)
	a.text.write(delta.Content)
	if delta.Reasoning != nil {
		reasoning.WriteString(*delta.Reasoning)
		a.memo.Reasoning = new(reasoning.String())
	}
	a.memo.Details = append(a.memo.Details, delta.Details...)
	for _, piece := range delta.ToolCalls {
		call := a.callFor(piece.Index, piece.ID, piece.Function.Name, piece.Function.Arguments)
		if len(a.calls) > maxCalls {
			return errTooLong
		}
		call.arguments.WriteString(piece.Function.Arguments)
		if err := a.rut.add(piece.Function.Arguments); err != nil {
			return err
		}
		if piece.Extra.Kind() == '{' {
			call.extra = piece.Extra
		}
	}
	return a.rut.add(delta.Content)
}
