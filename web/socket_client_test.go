package web

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
)

// socket is an editor's end of a page's socket, driven by hand.
type socket struct {
	t *testing.T
	*websocket.Conn
	// Missed holds the commits that came before ready.
	Missed  []frame
	Version int
}

type frame struct {
	Type, Client string
	Version, Seq int
	Anchor, Head int
	At           int64
	Page         json.RawMessage
	Steps        []struct {
		StepType, Attr string
		From           int
	}
	People []struct{ Client, Name, Agent string }
	Error  struct{ Code, Message string }
}

func (c *client) dial(page, query string) *socket {
	t := c.site.t
	conn, _, err := websocket.Dial(t.Context(), c.site.URL+"/d/"+page+"/socket?"+query, &websocket.DialOptions{HTTPClient: c.http}) //nolint:bodyclose // the socket owns it
	if err != nil {
		t.Fatal(err)
	}
	conn.SetReadLimit(-1)
	t.Cleanup(func() { _ = conn.CloseNow() })
	return &socket{t: t, Conn: conn}
}

// Socket opens a page at a version, and reads on until it has caught up.
func (c *client) Socket(page, name string, version int) *socket {
	s := c.dial(page, fmt.Sprintf("client=%s&version=%d", name, version))
	for f := s.Next("commit", "ready"); f.Type != "ready"; f = s.Next("commit", "ready") {
		s.Missed = append(s.Missed, f)
	}
	return s
}

func (s *socket) read() (f frame, err error) {
	ctx, cancel := context.WithTimeout(s.t.Context(), time.Minute)
	defer cancel()
	_, text, err := s.Read(ctx)
	if err == nil {
		err = json.Unmarshal(text, &f)
	}
	if f.Type == "commit" || f.Type == "ready" {
		s.Version = f.Version
	}
	return f, err
}

// Next returns the next frame of one of the types.
func (s *socket) Next(types ...string) frame {
	s.t.Helper()
	for {
		f, err := s.read()
		if err != nil {
			s.t.Fatalf("waiting for %v: %v", types, err)
		}
		if strings.Contains(strings.Join(types, " "), f.Type) {
			return f
		}
	}
}

// WantClose fails if anything is committed or acknowledged before the socket closes, and returns why it closed.
func (s *socket) WantClose(code websocket.StatusCode) string {
	s.t.Helper()
	for {
		f, err := s.read()
		if f.Type == "commit" || f.Type == "ack" {
			s.t.Errorf("got %+v before the socket closed", f)
		}
		if err != nil {
			want(s.t, "close code after "+err.Error(), websocket.CloseStatus(err), code)
			return err.Error()
		}
	}
}

func (s *socket) SendText(text string) {
	s.t.Helper()
	if err := s.Write(s.t.Context(), websocket.MessageText, []byte(text)); err != nil {
		s.t.Fatal(err)
	}
}

func (s *socket) Send(message P) { s.SendText(string(must(json.Marshal(message)))) }

// Edit sends a batch, and returns the server's answer to it.
func (s *socket) Edit(seq, version int, steps ...P) frame {
	s.t.Helper()
	s.Send(P{"type": "steps", "seq": seq, "version": version, "steps": steps})
	for {
		if f := s.Next("commit", "ack", "refused"); f.Type != "commit" || f.Seq == seq {
			return f
		}
	}
}

func typing(pos int, text string) P {
	return P{"stepType": "replace", "from": pos, "to": pos, "slice": P{"content": []P{{"type": "text", "text": text}}}}
}

func deleting(from, to int) P { return P{"stepType": "replace", "from": from, "to": to} }
