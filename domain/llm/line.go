package llm

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"time"
)

const (
	maxStream = 64 << 20 // bytes of one reply as it is sent, which is some 200 a token
	maxError  = 64 << 10
	// maxRetryWait is the longest that a person is kept waiting for a provider's limit to lift.
	maxRetryWait = 20 * time.Second
)

var (
	errSilent  = errors.New("the server went silent")
	errTooLong = errors.New("the reply is too long")
	errGarbled = errors.New("an event is not what the API defines")
)

// line carries one call beneath either SDK. It gives up on a silent server, and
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

// client follows no redirect, so that pages and the key go only where an admin said.
func (l *line) client() *http.Client {
	return &http.Client{Transport: l, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
}

// RoundTrip is called once for each of the SDK's attempts.
func (l *line) RoundTrip(request *http.Request) (*http.Response, error) {
	l.status = 0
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
	if l.body, err = io.ReadAll(io.LimitReader(response.Body, maxError)); err != nil {
		return nil, err
	}
	l.noteWait(response.Header)
	read := *response
	read.Body = io.NopCloser(bytes.NewReader(l.body))
	return &read, nil
}

// Gemini gives its delay in the body.
var retryDelay = regexp.MustCompile(`"retryDelay":\s*"([\d.]+)s"`)

// noteWait tells the SDK, through the headers that it reads, whether and when to try again.
func (l *line) noteWait(header http.Header) {
	if found := retryDelay.FindSubmatch(l.body); found != nil && header.Get("Retry-After") == "" {
		header.Set("Retry-After", string(found[1]))
	}
	seconds, _ := strconv.ParseFloat(header.Get("Retry-After"), 64)
	l.wait = time.Duration(seconds * float64(time.Second))
	if at, err := http.ParseTime(header.Get("Retry-After")); err == nil {
		l.wait = time.Until(at)
	}
	if l.wait > maxRetryWait {
		header.Set("X-Should-Retry", "false")
	}
	l.silence.Reset(l.config.Timeout + maxRetryWait)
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
