package llm_test

import (
	"context"
	"errors"
	"fmt"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"stet/domain/fault"
	"stet/domain/llm"
	"stet/domain/llm/llmtest"
)

// wantFailure checks that a call fails in words for people, and leaves nothing to act on.
func wantFailure(t *testing.T, model *llm.Model, want string, messages ...llm.Message) {
	t.Helper()
	reply, err := model.Stream(t.Context(), llm.Request{Messages: append(hello, messages...), Tools: tools}, nil)
	refusal := fault.From(err)
	if refusal == nil || reply.Text != "" || reply.ToolCalls != nil {
		t.Fatalf("got %+v, %v", reply, err)
	}
	holds(t, fmt.Sprintf("%s: %s", refusal.Code, refusal.Message), want, "!"+llmtest.Key[3:], "!<html")
}

func status(code int, body string, header ...string) llmtest.Reply {
	reply := llmtest.Reply{Status: code, Body: body}
	if header != nil {
		reply.Header = map[string]string{header[0]: header[1]}
	}
	return reply
}

func saying(message string) string { return fmt.Sprintf(`{"error":{"message":%q}}`, message) }

func TestRefusalsAreExplained(t *testing.T) {
	for name, story := range map[string]struct {
		reply llmtest.Reply
		tries int
		want  string
	}{
		"a wrong key":           {status(401, saying("Incorrect API key: "+llmtest.Key)), 1, "refused the key"},
		"a wrong key at Gemini": {status(400, "["+saying("API key not valid.")+"]"), 1, "refused the key"},
		"the key quoted":        {status(403, saying(llmtest.Key+" is blocked")), 1, "HTTP 403 (“[key] is blocked”)"},
		"an unknown model":      {status(404, `{"error":"model \"scripted\" not found, try pulling it first"}`), 1, `no model named "scripted"`},
		"one at Anthropic":      {status(404, saying("model: scripted")), 1, `no model named "scripted"`},
		"a wrong path":          {status(404, "404 page not found"), 1, "not a model's streaming API (HTTP 404)"},
		"a web page":            {status(200, "<html>Welcome</html>", "Content-Type", "text/html"), 1, "not a model's streaming API (HTTP 200)"},
		"plain text":            {status(200, "It is running", "Content-Type", "text/plain"), 1, "not a model's streaming API (HTTP 200)"},
		"an error with 200":     {status(200, saying("Out of credit")), 1, "Out of credit"},
		"a redirect":            {status(307, "", "Location", "/elsewhere"), 1, "redirects"},
		"no tools at Ollama":    {status(400, saying("gemma does not support tools")), 1, "cannot call tools"},
		"no tools at vLLM":      {status(400, `{"object":"error","message":"\"auto\" tool choice requires --enable-auto-tool-choice and --tool-call-parser"}`), 1, "--enable-auto-tool-choice"},
		"too long":              {status(400, saying("the request exceeds the available context size")), 1, "too_large: this is more than the model can read"},
		"a limit":               {status(429, saying("Slow down")), 3, "rate_limited: the model's provider is limiting requests (“Slow down”)"},
		"a long limit":          {status(429, "{}", "Retry-After", "90"), 1, "try again in 1m30s"},
		"one with a date":       {status(429, "{}", "Retry-After", "Fri, 01 Jan 2100 00:00:00 GMT"), 1, "; try again in "},
		"one at Gemini":         {status(429, `[{"error":{"message":"Quota","details":[{"retryDelay": "41.2s"}]}}]`), 1, "(“Quota”); try again in 41s"},
		"a broken gateway":      {status(502, "<html>Bad gateway</html>", "Content-Type", "text/html"), 3, "failed with HTTP 502; try again"},
	} {
		for _, provider := range []string{"compatible", "anthropic"} {
			t.Run(name+", "+provider, func(t *testing.T) {
				server := llmtest.New(t, story.reply, story.reply, story.reply)
				wantFailure(t, open(server, provider), story.want)
				if tries := len(server.Requests()); tries != story.tries {
					t.Errorf("tried %d times, want %d", tries, story.tries)
				}
			})
		}
	}
}

func TestUnfinishedRepliesAreFailures(t *testing.T) {
	call := []llmtest.Call{{Name: "list", Arguments: "{}"}}
	whole := claude("end_turn", claudeText).Events
	for name, story := range map[string]struct {
		provider string
		reply    llmtest.Reply
		want     string
	}{
		"cut":                 {"", llmtest.Reply{Text: "Half", Calls: call, Cut: true}, "cut off"},
		"done with no finish": {"", llmtest.Reply{Events: []string{`{"choices":[{"delta":{"content":"Half"}}]}`, "[DONE]"}}, "cut off"},
		"at the cap":          {"", llmtest.Reply{Text: "Half", Calls: call, Finish: "length"}, "ran out of room"},
		"an unknown reason":   {"", llmtest.Reply{Text: "Half", Finish: "insufficient_system_resource"}, "(insufficient_system_resource)"},
		"filtered":            {"", deltas("stop", `{"refusal":"No."}`), "declined"},
		"only reasoning":      {"", llmtest.Reply{Reasoning: "Hm."}, "answered with nothing"},
		"an error event":      {"", llmtest.Reply{Events: []string{`{"choices":[{"delta":{"content":"Half"}}]}`, saying("Lost " + llmtest.Key)}}, "while it answered (“Lost [key]”)"},
		"not JSON":            {"", llmtest.Reply{Events: []string{"{oops"}}, "not part of the API"},
		"endless calls":       {"", llmtest.Reply{Calls: make([]llmtest.Call, 129)}, "longer than Stet takes"},
		"an endless stream":   {"", llmtest.Reply{Events: slices.Repeat([]string{":" + strings.Repeat(" ", 1<<20)}, 65)}, "longer than Stet takes"},
		"a rut":               {"", llmtest.Reply{Text: "First. " + strings.Repeat("And so on, 等等. ", 200), Chunk: 50, Hold: make(chan struct{})}, "kept repeating itself"},
		"a rut in a call":     {"", llmtest.Reply{Calls: []llmtest.Call{{Name: "list", Arguments: strings.Repeat("ab", 2000)}}, Chunk: 50}, "kept repeating itself"},
		"Anthropic, a rut":    {"anthropic", claude("end_turn", append(claudeText[:1:1], slices.Repeat(claudeText[1:], 400)...)), "kept repeating itself"},
		"Anthropic, cut":      {"anthropic", llmtest.Reply{Events: whole[:len(whole)-1]}, "cut off"},
		"Anthropic, capped":   {"anthropic", claude("max_tokens", claudeText), "ran out of room"},
		"Anthropic, an error": {"anthropic", llmtest.Reply{Events: append(whole[:4:4], "event: error\ndata: "+`{"type":"error","error":{"message":"Overloaded"}}`)}, "(“Overloaded”)"},
	} {
		t.Run(name, func(t *testing.T) { wantFailure(t, open(llmtest.New(t, story.reply), story.provider), story.want) })
	}
}

func TestALimitThatLiftsIsWaitedFor(t *testing.T) {
	server := llmtest.New(t, status(429, `[{"error":{"details":[{"retryDelay":"0.01s"}]}}]`), status(503, ""), llmtest.Say("Hi"), status(529, "{}"), claude("end_turn", claudeText))
	holds(t, ask(t, open(server, "gemini")).Text+ask(t, open(server, "anthropic")).Text, "HiLooking.")
}

func TestSilenceAndAbsence(t *testing.T) {
	never := make(chan struct{})
	for _, provider := range []string{"compatible", "anthropic"} {
		t.Run(provider, func(t *testing.T) {
			t.Parallel()
			for _, begun := range [][]string{{}, {": the stream has begun"}} {
				config := llmtest.New(t, llmtest.Reply{Events: begun, Hold: never}).Config()
				config.Provider, config.Timeout = provider, 200*time.Millisecond
				wantFailure(t, must(llm.Open(config)), "timed out: it sent nothing for 200ms")
			}
			gone := httptest.NewServer(nil)
			gone.Close()
			wantFailure(t, must(llm.Open(llm.Config{Provider: provider, URL: gone.URL, Model: "m"})), "cannot be reached (connect: connection refused)")
		})
	}
}

func TestTextComesBeforeTheEndAndACallCanBeStopped(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	model := open(llmtest.New(t, llmtest.Reply{Text: "Hi", Hold: make(chan struct{})}), "")
	if _, err := model.Stream(ctx, llm.Request{Messages: hello}, func(string) { stop() }); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestOllamaDroppingMessagesIsNoticed(t *testing.T) {
	server := llmtest.New(t, llmtest.Say("Hi"), llmtest.Say("Hi"))
	ask(t, open(server, "ollama"))
	wantFailure(t, open(server, "ollama"), "OLLAMA_CONTEXT_LENGTH", llm.Message{Role: llm.User, Text: strings.Repeat("word ", 5000)})
}

func TestBadConfigsAreRefused(t *testing.T) {
	for want, config := range map[string]llm.Config{
		"no provider \"acme\"":   {Provider: "acme", Model: "m"},
		"with http or https":     {URL: "localhost:1/v1", Model: "m"},
		"address with":           {Model: "m"},
		"cannot hold a password": {URL: "http://me:secret@localhost/v1", Model: "m"},
		"a query":                {URL: "http://localhost/v1?key=secret", Model: "m"},
		"name of the model":      {URL: "http://localhost/v1"},
		"line break":             {URL: "http://localhost/v1", Model: "m", Key: "secret\nkey"},
		"at most 4096":           {URL: "http://localhost/v1", Model: strings.Repeat("m", 5000)},
	} {
		_, err := llm.Open(config)
		holds(t, fmt.Sprint(err), want, "!secret")
	}
}
