package handlers

import (
	"cmp"
	"context"
	"errors"
	"io"
	"log/slog"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/coder/websocket"
	"github.com/labstack/echo/v4"

	"stet/domain/fault"
	"stet/domain/live"
	"stet/domain/store"
	"stet/domain/workspace"
	"stet/views/locale"
)

// pongPatience is long because a browser's answer waits behind a large paste on a slow line.
const pongPatience = 2 * time.Minute

// ConnectPage carries steps, presence and notices between an editor and its page. It checks
// the session itself: a browser cannot read why a handshake failed, only why a socket closed.
func (h *Handlers) ConnectPage(c echo.Context) error {
	// A team may reach the server under a name that it was not told. Only a session that began under that name passes then.
	if err := h.checkHost(c.Request()); err != nil && h.Cookies.Session(c) != "" && h.Cookies.SessionHost(c) != c.Request().Host {
		return err
	}
	visitor, pageID, member := h.Visitor(c), c.Param("id"), c.QueryParam("member")
	admit := func(ctx context.Context) (workspace.Caller, error) {
		who, err := visitor(ctx)
		if err != nil {
			return who, err
		}
		// Someone else has signed in since the editor opened. Its typing is not theirs to send.
		if member != "" && member != who.Member.ID {
			return who, workspace.ErrSignedOut
		}
		// What was typed before a page went to the trash must still arrive.
		_, err = h.Workspace.PageEvenTrashed(ctx, who, pageID)
		return who, err
	}
	open, cancel := h.whileServing(c)
	defer cancel()
	err := Admit(c, admit)
	who := caller(c)
	if err != nil && c.Request().Header.Get("Upgrade") == "" {
		return err
	}
	line := &cork{ResponseWriter: c.Response()}
	socket, failed := websocket.Accept(line, c.Request(), &websocket.AcceptOptions{OriginPatterns: []string{h.PublicHost}})
	if failed != nil {
		return nil // Accept has answered
	}
	defer func() { _ = socket.CloseNow() }()
	var editor *live.Editor
	if err == nil {
		version, _ := strconv.Atoi(c.QueryParam("version")) // Join refuses 0
		editor, err = h.Live.Join(open, who, pageID, c.QueryParam("client"), live.Copy{Version: version, At: store.Time(number(c, "at"))})
	}
	if err != nil {
		hangUp(c, socket, err)
		return nil
	}
	defer editor.Leave()

	admitted, watch := h.whileAdmitted(open, c)
	ended := make(chan error, 3)
	go func() { ended <- sendFrames(open, socket, line, editor, watch) }()
	go func() { ended <- keepAlive(open, socket, who, admit) }()
	reading, stopReading := context.WithCancel(open)
	done := make(chan struct{})
	go func() { defer close(done); ended <- readFrames(open, reading, socket, editor, watch) }()
	select {
	case err = <-ended:
	case <-admitted.Done():
		err = context.Cause(admitted)
	}
	if fault.Is(err, fault.NotFound) {
		err = fault.New(fault.NotFound, "this page has been restricted or deleted; ask one of its editors to let you in")
	}
	stopReading()
	hangUp(c, socket, err)
	<-done
	return nil
}

// hangUp closes with 4000 plus the HTTP status of a refusal. After any other end the browser dials again.
func hangUp(c echo.Context, socket *websocket.Conn, err error) {
	if errors.Is(err, workspace.ErrRoleChanged) {
		_ = socket.Close(4000+http.StatusResetContent, "") // the browser dials again, and gets the new role
	} else if err != nil && !errors.Is(err, context.Canceled) {
		refusal, status := explain(err)
		if isFailure(status) {
			slog.Error("a page's socket failed", "request", requestID(c), "page", c.Param("id"), "error", err)
		}
		if status != http.StatusInternalServerError && status != http.StatusServiceUnavailable {
			const room = 123 // bytes, by the protocol
			reason := locale.Refusal(ctx(c), refusal)
			_ = socket.Close(websocket.StatusCode(4000+status), strings.ToValidUTF8(reason[:min(len(reason), room)], ""))
		}
	}
	_ = socket.CloseNow()
}

// readFrames hands frames to the editor while heeded lasts. Ending open instead would cut the socket with no reason given.
func readFrames(open, heeded context.Context, socket *websocket.Conn, editor *live.Editor, watch *workspace.Watch) (err error) {
	defer fault.Catch(&err)
	socket.SetReadLimit(-1)
	for {
		var frame []byte
		_, reader, gone := socket.Reader(open)
		if gone == nil {
			frame, gone = io.ReadAll(io.LimitReader(reader, live.MaxMessage+1))
		}
		if cmp.Or(gone, heeded.Err()) != nil {
			return nil
		}
		if len(frame) > live.MaxMessage {
			return fault.New(fault.TooLarge, "a message holds at most %d MiB; send less at once", live.MaxMessage>>20)
		}
		if err := watch.Check(open); err != nil {
			return err
		}
		if err := editor.Receive(heeded, frame); err != nil {
			return err
		}
	}
}

// sendFrames ends when the browser has gone, has fallen too far behind, or has lost its rights.
func sendFrames(ctx context.Context, socket *websocket.Conn, line *cork, editor *live.Editor, watch *workspace.Watch) error {
	endless := context.WithoutCancel(ctx) // closing the socket ends a write, and watching ctx for each would cost more than it
	for frames := range editor.Frames(ctx) {
		write := func() (err error) {
			for i := 0; i < len(frames) && err == nil; i++ {
				err = socket.Write(endless, websocket.MessageText, frames[i])
			}
			return err
		}
		if err := watch.Check(ctx); err != nil || line.burst(write) != nil {
			return err
		}
	}
	return nil
}

// keepAlive has a socket prove, again and again, that its browser is there and has the rights that it came with.
func keepAlive(ctx context.Context, socket *websocket.Conn, who workspace.Caller, admit func(context.Context) (workspace.Caller, error)) error {
	for beats := time.Tick(live.Heartbeat); ; {
		select {
		case <-ctx.Done():
			return nil
		case <-beats:
		}
		if now, err := admit(ctx); err != nil || now.Role != who.Role {
			return err
		}
		beat, cancel := context.WithTimeout(ctx, pongPatience)
		answered := socket.Ping(beat) == nil
		if cancel(); !answered {
			return nil
		}
	}
}
