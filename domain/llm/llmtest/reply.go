package llmtest

import (
	"cmp"
	"fmt"
	"io"
	"net/http"
	"slices"
	"time"

	"github.com/go-json-experiment/json"
)

// Reply is one scripted answer. It reports 10 tokens in.
type Reply struct {
	Reasoning string
	Text      string
	Calls     []Call
	Finish    string // by default stop, or tool_calls
	Spent     int    // the tokens out that it reports; by default 5

	Chunk int           // how many characters an event holds; by default all
	Delay time.Duration // before each event
	// Hold, if set, keeps the stream open after the text and calls, until it is closed or the caller leaves.
	Hold <-chan struct{}
	Cut  bool // the stream ends without its finish

	// Events, if set, are the whole stream: the data of each event, or a line that starts with ":" or "event:".
	Events []string
	// Status, if set, answers with Body and Header instead of a stream.
	Status int
	Body   string
	Header map[string]string

	// From, if set, makes the reply from the request.
	From func(Request) Reply
}

// Call is a scripted tool call.
type Call struct {
	Name      string
	Arguments any // a string is sent as it is, and anything else as JSON
}

// Say is a reply of text.
func Say(text string) Reply { return Reply{Text: text} }

// JSON is a reply whose text is a value as JSON.
func JSON(value any) Reply { return Reply{Text: encode(value)} }

// Use is a reply that calls one tool.
func Use(tool string, arguments any) Reply { return Reply{Calls: []Call{{tool, arguments}}} }

type object = map[string]any

func encode(value any) string {
	if text, ok := value.(string); ok {
		return text
	}
	text, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return string(text)
}

func (reply Reply) send(w http.ResponseWriter, r *http.Request, number int) {
	if reply.Status != 0 {
		w.Header().Set("Content-Type", "application/json")
		w.Header().Set("Retry-After-Ms", "1") // so that no test waits for the SDKs' own delays
		for name, value := range reply.Header {
			w.Header().Set(name, value)
		}
		w.WriteHeader(reply.Status)
		_, _ = io.WriteString(w, reply.Body)
		return
	}
	w.Header().Set("Content-Type", "text/event-stream")
	content, ending := reply.Events, []string(nil)
	if content == nil {
		content, ending = reply.events(number)
	}
	reply.stream(w, r, content)
	if reply.Hold != nil {
		select {
		case <-reply.Hold:
		case <-r.Context().Done():
		}
	}
	if !reply.Cut {
		reply.stream(w, r, ending)
	}
}

func (reply Reply) stream(w http.ResponseWriter, r *http.Request, events []string) {
	for _, event := range events {
		select {
		case <-time.After(reply.Delay):
		case <-r.Context().Done():
			return
		}
		if event[0] != ':' && event[0] != 'e' {
			event = "data: " + event
		}
		_, _ = io.WriteString(w, event+"\n\n")
		_ = http.NewResponseController(w).Flush()
	}
}

func (reply Reply) events(number int) (content, ending []string) {
	add := func(delta object) { content = append(content, encode(object{"choices": []object{{"delta": delta}}})) }
	for _, piece := range reply.pieces(reply.Reasoning) {
		add(object{"reasoning_content": piece})
	}
	for _, piece := range reply.pieces(reply.Text) {
		add(object{"content": piece})
	}
	finish := "stop"
	for i, call := range reply.Calls {
		finish = "tool_calls"
		add(object{"tool_calls": []object{{"index": i, "id": fmt.Sprintf("call_%d_%d", number, i), "type": "function", "function": object{"name": call.Name}}}})
		for _, piece := range reply.pieces(encode(call.Arguments)) {
			add(object{"tool_calls": []object{{"index": i, "function": object{"arguments": piece}}}})
		}
	}
	return content, []string{
		encode(object{"choices": []object{{"delta": object{}, "finish_reason": cmp.Or(reply.Finish, finish)}}}),
		encode(object{"choices": []object{}, "usage": object{"prompt_tokens": 10, "completion_tokens": cmp.Or(reply.Spent, 5)}}),
		"[DONE]",
	}
}

func (reply Reply) pieces(text string) []string {
	var pieces []string
	for piece := range slices.Chunk([]rune(text), cmp.Or(reply.Chunk, len(text)+1)) {
		pieces = append(pieces, string(piece))
	}
	return pieces
}
