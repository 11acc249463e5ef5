package main

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/coder/websocket"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"stet/domain/doc"
	"stet/domain/step"
)

// typist is an editor on a page's socket that types at the end of one block, with one batch in flight.
type typist struct {
	name    string
	socket  *websocket.Conn
	frames  chan frame
	delay   time.Duration // each way
	block   int
	page    *doc.Node // as the server has confirmed it
	version int

	seq         int
	sent, acked int     // counts of keys
	waits       samples // for each key, from when it was due until it was acknowledged
	// arrivals, if it is not nil, notes each commit by its version.
	arrivals map[int]arrival
	shared   *sync.Map // by the typists of a page, or nil
}

// arrival is when a commit came and, if it is the typist's own, when its first key was due.
type arrival struct{ at, due time.Time }

// schedule is the same for everyone, however slow the server is.
type schedule struct {
	text  string // ASCII
	start time.Time
	every time.Duration
}

func (s schedule) due(key int) time.Time { return s.start.Add(time.Duration(key) * s.every) }

type frame struct {
	text []byte
	at   time.Time
	err  error
}

// join opens the page's socket, which stays open until ctx ends.
func (t *typist) join(ctx context.Context, s *server, client *http.Client, pageID string) (err error) {
	address := fmt.Sprintf("%s/d/%s/socket?client=%s&version=%d", s.url, pageID, t.name, t.version)
	if t.socket, _, err = websocket.Dial(ctx, address, &websocket.DialOptions{HTTPClient: client}); err != nil { //nolint:bodyclose // the socket owns it
		return err
	}
	t.frames = make(chan frame, 1<<11)
	go func() {
		for f := (frame{}); f.err == nil; t.frames <- f {
			_, f.text, f.err = t.socket.Read(ctx)
			f.at = time.Now().Add(t.delay)
		}
	}()
	return nil
}

// catchUp takes in the commits up to a version.
func (t *typist) catchUp(version int) (err error) {
	for err == nil && t.version < version {
		err = t.receive(<-t.frames, schedule{})
	}
	return err
}

// run types the schedule's text, and returns once its copy of the page has grown to size.
func (t *typist) run(ctx context.Context, keys schedule, size int) error {
	t.sent, t.acked = 0, 0
	var nextKey <-chan time.Time
	for typed := 0; t.page.Size() < size; {
		if nextKey == nil && typed < len(keys.text) {
			nextKey = time.After(time.Until(keys.due(typed)))
		}
		select {
		case <-nextKey:
			typed, nextKey = typed+1, nil
		case <-ctx.Done():
			return context.Cause(ctx)
		case f := <-t.frames:
			time.Sleep(time.Until(f.at))
			if err := t.receive(f, keys); err != nil {
				return fmt.Errorf("typist %s, with %d of %d keys acknowledged: %w", t.name, t.acked, len(keys.text), err)
			}
		}
		if t.sent == t.acked && typed > t.sent {
			t.send(ctx, keys.text[t.sent:typed])
		}
	}
	return nil
}

func (t *typist) send(ctx context.Context, text string) {
	end := doc.SizeOf(t.page.Content[:t.block+1]) - 1
	t.seq, t.sent = t.seq+1, t.sent+len(text)
	steps := step.List{step.Replace{From: end, To: end, Slice: step.Slice{Content: []*doc.Node{doc.NewText(text, nil)}}}}
	message, _ := json.Marshal(fields{"type": "steps", "seq": t.seq, "version": t.version, "steps": steps})
	// A failed write closes the socket, which the reader reports.
	time.AfterFunc(t.delay, func() { _ = t.socket.Write(context.WithoutCancel(ctx), websocket.MessageText, message) })
}

func (t *typist) receive(f frame, keys schedule) error {
	if f.err != nil {
		return f.err
	}
	// Typists with the same copy and the same frame share the work, which would else take more CPU than the servers' own.
	before := t.page
	take := sync.OnceValues(func() (commit, error) { return takeIn(before, f.text) })
	if t.shared != nil {
		first, _ := t.shared.LoadOrStore([2]any{t.page, string(f.text)}, take)
		take = first.(func() (commit, error))
	}
	taken, err := take()
	if err != nil || taken.page == nil {
		return err
	}
	came := arrival{at: f.at}
	if strings.HasSuffix(taken.Client, ":"+t.name) {
		came.due = keys.due(t.acked)
		for ; t.acked < t.sent; t.acked++ {
			t.waits = append(t.waits, milliseconds(time.Since(keys.due(t.acked))))
		}
	}
	if t.arrivals != nil {
		t.arrivals[taken.Version] = came
	}
	t.version, t.page = taken.Version, taken.page
	return nil
}

// commit is a frame, with the page that it makes. Any other frame makes none.
type commit struct {
	Type    string         `json:"type"`
	Version int            `json:"version"`
	Client  string         `json:"client"`
	Steps   jsontext.Value `json:"steps"`
	page    *doc.Node
}

func takeIn(page *doc.Node, text []byte) (c commit, err error) {
	if err := json.Unmarshal(text, &c); err != nil {
		return c, err
	}
	if c.Type == "refused" || c.Type == "ack" {
		return c, fmt.Errorf("a batch was dropped: %s", text)
	}
	if c.Type != "commit" {
		return c, nil
	}
	steps, err := step.Parse(c.Steps)
	if err == nil {
		c.page, err = steps.Apply(page)
	}
	return c, err
}
