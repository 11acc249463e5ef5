package llm

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"time"

	"github.com/go-json-experiment/json"

	"stet/domain/fault"
)

// streamError is the data of an error event in a stream that began well.
type streamError []byte

func (streamError) Error() string { return "the stream holds an error" }

// explain words a failed call for people. With no error, the stream ended before its finish.
func (l *line) explain(err error) error {
	host := hostOf(l.config.URL)
	event, isEvent := errors.AsType[streamError](err)
	switch {
	case errors.Is(context.Cause(l.ctx), errSilent):
		return failed("the model at %s timed out: it sent nothing for %s; try again", host, l.config.Timeout)
	case l.status == 0:
		return failed("the model's server at %s cannot be reached (%s); check the address, and that the server is running", host, l.config.quote(cause(err)))
	case !l.isStream:
		return l.explainStatus()
	case isEvent:
		return failed("the model failed while it answered%s; try again", l.says(event))
	case errors.Is(err, errTooLong):
		return failed("the model's reply is longer than Stet takes; ask for less at once")
	case errors.Is(err, errRut):
		return failed("the model kept repeating itself and was stopped; say it another way, or use a larger model")
	case errors.Is(err, errGarbled):
		return failed("the model's server at %s sent something that is not part of the API; check the provider and the address", host)
	}
	return failed("the model's reply was cut off before its end; try again")
}

var (
	aboutKey     = regexp.MustCompile(`(?i)api[ _-]?key`)
	aboutContext = regexp.MustCompile(`(?i)context[ _](length|size|window)|prompt is too long|too many tokens`)
	aboutTools   = regexp.MustCompile(`(?i)support\w* (for )?(tool|function)|tool[ _-]choice|tool-call-parser|--jinja`)
	aboutModel   = regexp.MustCompile(`(?i)model.*(not[ _]found|not exist)|(unknown|invalid|no such|valid) model|^model: `)
)

func (l *line) explainStatus() error {
	host, message, says := hostOf(l.config.URL), messageIn(l.body), l.says(l.body)
	switch status := l.status; {
	case status == http.StatusUnauthorized && l.config.Key == "":
		return failed("the model's server at %s needs a key, and none is set", host)
	case status == http.StatusUnauthorized || status == http.StatusBadRequest && aboutKey.MatchString(message):
		// What a provider says here tends to quote part of the key.
		return failed("the model's server at %s refused the key; check that it is whole, current and for this provider", host)
	case status == http.StatusTooManyRequests && l.wait >= time.Second:
		return fault.New(fault.RateLimited, "the model's provider is limiting requests%s; try again in %s", says, l.wait.Round(time.Second))
	case status == http.StatusTooManyRequests:
		return fault.New(fault.RateLimited, "the model's provider is limiting requests%s; try again soon", says)
	case status == http.StatusRequestEntityTooLarge || aboutContext.MatchString(message):
		return fault.New(fault.TooLarge, "this is more than the model can read at once%s; select a smaller part, or start a new conversation", says)
	case aboutTools.MatchString(message):
		return failed("the model cannot call tools%s; choose one that can, or turn tool calling on at its server", says)
	case status < http.StatusInternalServerError && aboutModel.MatchString(message):
		return failed("the server at %s has no model named %q%s", host, l.config.Model, says)
	case status/100 == 3:
		return failed("%s redirects elsewhere, and Stet does not follow; give the address that it leads to", l.config.URL)
	case status == http.StatusNotFound || status == http.StatusMethodNotAllowed || status < http.StatusBadRequest && message == "":
		return failed("%s is not a model's streaming API (HTTP %d); check the provider, and whether the address should end in /v1", l.config.URL, status)
	case status >= http.StatusInternalServerError:
		return failed("the model's server at %s failed with HTTP %d%s; try again", host, status, says)
	}
	return failed("the model's server at %s refused the request with HTTP %d%s", host, l.status, says)
}

func failed(format string, args ...any) error { return fault.New(fault.ModelFailed, format, args...) }

// says quotes the message of an error body, if it has one. Nothing else of a body is ever shown.
func (l *line) says(body []byte) string {
	if message := messageIn(body); message != "" {
		return fmt.Sprintf(" (“%s”)", l.config.quote(message))
	}
	return ""
}

// quote makes another's words fit to show: short, on one line, and without the key.
func (c Config) quote(words string) string {
	if c.Key != "" {
		words = strings.ReplaceAll(words, c.Key, "[key]")
	}
	return fmt.Sprintf("%.300s", strings.Join(strings.Fields(words), " "))
}

// messageIn finds the message in {"error":{"message":…}}, {"error":…} or {"message":…}, or an array of them.
func messageIn(body []byte) string {
	var value any
	_ = json.Unmarshal(body, &value) // anything else has no message
	for {
		switch inner := value.(type) {
		case []any:
			if len(inner) == 0 {
				return ""
			}
			value = inner[0]
		case object:
			if value = inner["error"]; value == nil {
				value = inner["message"]
			}
		case string:
			return inner
		default:
			return ""
		}
	}
}

// cause is the part of a network error that tells a person something.
func cause(err error) string {
	if inner, ok := errors.AsType[*net.OpError](err); ok {
		return inner.Err.Error()
	}
	if inner, ok := errors.AsType[*url.Error](err); ok {
		return inner.Err.Error()
	}
	return fmt.Sprint(err)
}
