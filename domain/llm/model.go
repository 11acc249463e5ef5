package llm

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"strings"
)

// Model is a model that can be called. It holds no connection, and is safe to share.
type Model struct {
	config   Config
	provider Provider
}

// Open checks a Config. It sends nothing.
func Open(config Config) (*Model, error) {
	config, provider, err := config.settle()
	if err != nil {
		return nil, err
	}
	config.Timeout = cmp.Or(config.Timeout, DefaultTimeout)
	return &Model{config, provider}, nil
}

// Name is the model's name at its provider.
func (m *Model) Name() string { return m.config.Model }

var toolName = regexp.MustCompile(`^[A-Za-z0-9_-]{1,64}$`)

// Stream calls the model, and gives onText, which may be nil, each piece of its
// text as it arrives. Reasoning is never part of the text.
//
// An error is ctx's own, or a fault worded for people. A reply that was cut
// short, by the network or by the token cap, is an error: the Reply then holds
// only the Usage.
func (m *Model) Stream(ctx context.Context, request Request, onText func(string)) (Reply, error) {
	for _, tool := range request.Tools {
		if !toolName.MatchString(tool.Name) {
			return Reply{}, fmt.Errorf("providers do not take %q as the name of a tool", tool.Name)
		}
	}
	request.MaxTokens = cmp.Or(request.MaxTokens, DefaultMaxTokens)
	if request.Schema != nil {
		// Not every provider takes a schema, and those that enforce one do not all show it to the model.
		request.System = strings.TrimSpace(request.System + "\n\nReply with one JSON object and nothing else. Its JSON schema: " + string(encode(flatten(request.Schema))))
	}
	line, hangUp := dial(ctx, m.config)
	defer hangUp()
	got := &answer{text: thinkFilter{onText: onText}}
	stream := m.streamOpenAI
	if m.provider.Name == anthropicName {
		stream = m.streamAnthropic
	}
	err := stream(line, request, got)
	switch {
	case ctx.Err() != nil:
		err = ctx.Err()
	case err != nil || got.finish == "":
		err = line.explain(err)
	default:
		err = m.checkEnd(request, got)
	}
	if err != nil {
		return Reply{Usage: got.usage}, err
	}
	return m.reply(request, got)
}

// answer is a reply as it arrives.
type answer struct {
	text   thinkFilter
	calls  []*partialCall
	memo   memo
	rut    rut
	usage  Usage
	finish string
}

var errOutOfRoom = failed("the model ran out of room before it finished; ask for less at once, or select a smaller part")

// checkEnd refuses a reply that ended for any reason but being complete.
func (m *Model) checkEnd(request Request, got *answer) error {
	switch got.finish {
	case "stop", "tool_calls", "end_turn", "tool_use", "stop_sequence", "eos", "eos_token": // the last two are Together's and TGI's
	case "length", "max_tokens", "model_context_window_exceeded":
		return errOutOfRoom
	case "content_filter", "refusal":
		return failed("the model's provider declined to answer this")
	default:
		return failed("the model stopped before it finished (%s); try again", m.config.quote(got.finish))
	}
	if m.provider.dropsMessages && wasShortened(request, got.usage) {
		return failed("the model read only %d tokens, which is not all of the request; select a smaller part, or raise OLLAMA_CONTEXT_LENGTH", got.usage.Input)
	}
	return nil
}

// wasShortened reports whether the model read far fewer tokens than the messages must have.
func wasShortened(request Request, usage Usage) bool {
	const mostBytesPerToken, smallestContext = 7, 2048
	size := len(request.System)
	for _, message := range request.Messages {
		size += len(message.Text)
	}
	return usage.Input > 0 && size/mostBytesPerToken > max(usage.Input, smallestContext)
}

func (m *Model) reply(request Request, got *answer) (Reply, error) {
	reply := Reply{Message: Message{Role: Assistant, Text: got.text.end()}, Usage: got.usage}
	reply.ToolCalls = checkCalls(got.calls, request.Tools)
	reply.Memo = m.keep(got.memo, got.calls)
	if reply.Text == "" && len(reply.ToolCalls) == 0 && request.Schema == nil && !endsWithResult(request) {
		return reply, failed("the model answered with nothing; try again")
	}
	return reply, nil
}

// endsWithResult tells a turn after which a model may rightly have nothing to add.
func endsWithResult(request Request) bool {
	return len(request.Messages) > 0 && request.Messages[len(request.Messages)-1].Role == ToolResult
}
