package llm

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/openai/openai-go/v3/packages/ssestream"
)

const (
	maxStream = 64 << 20 // bytes of one reply as it is sent, which is some 200 a token
	maxError  = 64 << 10
	// maxRetryWait is the longest that a person is kept waiting for a provider's limit to lift.
	maxRetryWait   = 20 * time.Second
	firstRetryWait = 500 * time.Millisecond
	retries        = 2
)

var (
	errSilent   = errors.New("the server went silent")
	errTooLong  = errors.New("the reply is too long")
	errNoStream = errors.New("the answer is not a stream")
	errGarbled  = errors.New("an event is not what the API defines")
)

// line carries one call to either API. It gives up on a silent server, and
// remembers the last response, from which explain words a failure.
type line struct {
	ctx     context.Context
	config  Config
	silence *time.Timer

	status   int // 0 until the server has answered
	isStream bool
	body     []byte        // of a response that is not a stream
	wait     time.Duration // that the server asked for
}

func dial(ctx context.Context, config Config) (l *line, hangUp func()) {
	ctx, cancel := context.WithCancelCause(ctx)
	l = &line{ctx: ctx, config: config, silence: time.AfterFunc(config.Timeout, func() { cancel(errSilent) })}
	return l, func() { l.silence.Stop(); cancel(nil) }
}

// post returns the events of a reply. Any other answer is an error, after up to two more attempts if it may pass.
// The SDKs' clients would do this too, but OpenAI's brings 20 MB of types for its other APIs into the program.
func (l *line) post(address string, header http.Header, body []byte) (ssestream.Decoder, error) {
	header.Set("Content-Type", "application/json")
	header.Set("Accept", "application/json")
	header.Set("User-Agent", "Stet")
	if l.config.Key != "" {
		header.Set("Authorization", "Bearer "+l.config.Key)
	}
	for attempt := 0; ; attempt++ {
		request, err := http.NewRequestWithContext(l.ctx, http.MethodPost, address, bytes.NewReader(body))
		if err != nil {
			return nil, err
		}
		request.Header = header
		response, err := l.send(request) //nolint:bodyclose // the decoder owns it
		if err == nil {
			return ssestream.NewDecoder(response), nil
		}
		if attempt == retries || !l.mayPass() {
			return nil, err
		}
		l.silence.Reset(l.config.Timeout + maxRetryWait)
		select {
		case <-time.After(cmp.Or(l.wait, firstRetryWait<<attempt-rand.N(firstRetryWait/4))):
		case <-l.ctx.Done():
			return nil, err
		}
	}
}

// send follows no redirect, so that pages and the key go only where an admin said.
func (l *line) send(request *http.Request) (*http.Response, error) {
	l.status, l.wait = 0, 0
	l.silence.Reset(l.config.Timeout)
	response, err := http.DefaultTransport.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	l.status = response.StatusCode
	if l.isStream = l.status == http.StatusOK && strings.HasPrefix(response.Header.Get("Content-Type"), "text/event-stream"); l.isStream {
		response.Body = &watchedBody{ReadCloser: response.Body, line: l}
		return response, nil
	}
	defer response.Body.Close()
	l.body, err = io.ReadAll(io.LimitReader(response.Body, maxError))
	l.wait = askedWait(response.Header, l.body)
	return nil, cmp.Or(err, errNoStream)
}

func (l *line) mayPass() bool {
	passing := []int{0, http.StatusRequestTimeout, http.StatusConflict, http.StatusTooManyRequests}
	return l.wait <= maxRetryWait && (l.status >= http.StatusInternalServerError || slices.Contains(passing, l.status))
}

// Gemini gives its delay in the body.
var retryDelay = regexp.MustCompile(`"retryDelay":\s*"([\d.]+s)"`)

// askedWait is how long a server says to wait, or 0.
func askedWait(header http.Header, body []byte) time.Duration {
	spellings := []string{header.Get("Retry-After") + "s", "", header.Get("Retry-After-Ms") + "ms"}
	if found := retryDelay.FindSubmatch(body); found != nil {
		spellings[1] = string(found[1])
	}
	for _, spelling := range spellings {
		if wait, err := time.ParseDuration(spelling); err == nil && wait > 0 {
			return wait
		}
	}
	return 0
}

type watchedBody struct {
	io.ReadCloser
	line *line
	read int
}

func (b *watchedBody) Read(p []byte) (int, error) {
	n, err := b.ReadCloser.Read(p)
	b.line.silence.Reset(b.line.config.Timeout)
	if b.read += n; b.read > maxStream {
		return 0, errTooLong
	}
	return n, err
}
